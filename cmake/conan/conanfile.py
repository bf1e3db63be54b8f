"""Cairn's recipe for Conan 2. From the top of a checkout: conan create cmake/conan -s compiler.cppstd=20"""

import re
from pathlib import Path

from conan import ConanFile
from conan.tools.build import check_min_cppstd
from conan.tools.cmake import CMake, CMakeDeps, CMakeToolchain, cmake_layout
from conan.tools.files import copy, rmdir


class Cairn(ConanFile):
    name = "cairn"
    description = "A 2D rigid body engine for games"
    license = "MIT"
    topics = ("physics", "2d", "games")
    package_type = "static-library"
    settings = ("os", "arch", "compiler", "build_type")

    @property
    def _checkout(self) -> Path:
        return Path(self.recipe_folder).parent.parent

    def set_version(self) -> None:
        header = (self._checkout / "include/cairn/c/version.h").read_text()
        self.version = ".".join(re.findall(r"#define CAIRN_VERSION_(?:MAJOR|MINOR|PATCH) (\d+)", header))

    def export_sources(self) -> None:
        for name in ("CMakeLists.txt", "LICENSE"):
            copy(self, name, self._checkout, self.export_sources_folder, excludes="*/*")
        for name in ("cmake", "include", "src"):
            copy(self, "*", self._checkout / name, Path(self.export_sources_folder, name), excludes=("conan", "tools"))

    def requirements(self) -> None:
        self.requires("glm/1.0.1", transitive_headers=True)
        self.requires("highway/1.2.0", libs=False, visible=False)  # Only its headers are used.

    def validate(self) -> None:
        check_min_cppstd(self, 20)

    def layout(self) -> None:
        cmake_layout(self)

    def generate(self) -> None:
        toolchain = CMakeToolchain(self)
        for part in ("TESTS", "BENCH", "TOOLS", "SHARED_C"):
            toolchain.cache_variables[f"CAIRN_BUILD_{part}"] = False
        toolchain.generate()
        CMakeDeps(self).generate()

    def build(self) -> None:
        cmake = CMake(self)
        cmake.configure()
        cmake.build()

    def package(self) -> None:
        CMake(self).install()
        copy(self, "LICENSE", self.source_folder, Path(self.package_folder, "licenses"), excludes="*/*")
        for folder in ("lib/cmake", "lib/pkgconfig", "share"):  # Conan writes its own.
            rmdir(self, Path(self.package_folder, folder))

    def package_info(self) -> None:
        self.cpp_info.libs = ["cairnd" if self.settings.build_type == "Debug" else "cairn"]
        self.cpp_info.requires = ["glm::glm"]
        if self.settings.os in ("Linux", "FreeBSD"):
            self.cpp_info.system_libs = ["m", "pthread"]
        if self.settings.os == "Emscripten":
            self.cpp_info.cxxflags = self.cpp_info.exelinkflags = ["-fwasm-exceptions"]
