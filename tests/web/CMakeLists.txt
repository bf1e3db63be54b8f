add_executable(cairn_errors errors.cpp)
target_link_libraries(cairn_errors PRIVATE cairn::cairn)
cairn_set_flags(cairn_errors)
