# A toolchain for Debian's g++-mingw-w64-x86-64-posix.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_CXX_COMPILER x86_64-w64-mingw32-g++-posix)

# The host's GLM and Highway will do, but not the C library's headers that lie beside them.
set(CAIRN_ALWAYS_FETCH ON CACHE BOOL "")
set(CAIRN_INSTALL OFF CACHE BOOL "")
if(EXISTS /usr/include/glm AND EXISTS /usr/include/hwy)
    file(MAKE_DIRECTORY "${CMAKE_BINARY_DIR}/host")
    file(CREATE_LINK /usr/include/glm "${CMAKE_BINARY_DIR}/host/glm" SYMBOLIC)
    file(CREATE_LINK /usr/include/hwy "${CMAKE_BINARY_DIR}/host/hwy" SYMBOLIC)
    set(FETCHCONTENT_SOURCE_DIR_CAIRN_GLM "${CMAKE_BINARY_DIR}/host" CACHE PATH "")
    set(FETCHCONTENT_SOURCE_DIR_CAIRN_HIGHWAY "${CMAKE_BINARY_DIR}/host" CACHE PATH "")
endif()
