# A toolchain for Debian's g++-aarch64-linux-gnu and qemu-user.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_CXX_COMPILER aarch64-linux-gnu-g++)
set(CMAKE_C_COMPILER aarch64-linux-gnu-gcc)
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-aarch64 -L /usr/aarch64-linux-gnu)

# The installed GoogleTest is compiled for the host, but its source comes with it.
if(EXISTS /usr/src/googletest)
    set(FETCHCONTENT_SOURCE_DIR_CAIRN_GOOGLETEST /usr/src/googletest CACHE PATH "GoogleTest's source")
endif()
