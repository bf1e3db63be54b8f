# Runs two commands, each a list, and fails unless both succeed and print the same hits and hash.
execute_process(COMMAND ${expected} OUTPUT_VARIABLE expected_line COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${actual} OUTPUT_VARIABLE actual_line COMMAND_ERROR_IS_FATAL ANY)
if(NOT actual_line STREQUAL expected_line OR NOT actual_line MATCHES "^[1-9][0-9]* hits, hash [0-9a-f]+")
    message(FATAL_ERROR "C++ printed ${expected_line} and this example printed ${actual_line}")
endif()
