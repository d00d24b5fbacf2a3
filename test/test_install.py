"""Consumers outside the checkout."""

import re
import shutil

import pytest
from support import BUILD, SOURCE, run_command


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    output_directory = tmp_path_factory.mktemp("package")
    run_command("cpack", "-B", output_directory, cwd=BUILD)
    (package,) = output_directory.glob("*.deb")
    assert "libopencv-core" in run_command("dpkg-deb", "--field", package, "Depends").stdout
    run_command("dpkg-deb", "--extract", package, output_directory / "root")
    return output_directory / "root/usr"


def build_and_run_consumer(tmp_path, *options):
    source = shutil.copytree(SOURCE / "test/consumer", tmp_path / "consumer")
    run_command("cmake", "-S", source, "-B", tmp_path / "build", "-G", "Ninja", *options)
    run_command("cmake", "--build", tmp_path / "build")
    return run_command(tmp_path / "build/consumer").stdout


def test_find_package(prefix, tmp_path):
    assert build_and_run_consumer(tmp_path, f"-DCMAKE_PREFIX_PATH={prefix}") == "4 36 2\n"


def test_pkg_config(prefix, tmp_path):
    (package_file,) = prefix.rglob("ftdsp.pc")
    env = {"PKG_CONFIG_PATH": str(package_file.parent), "LD_LIBRARY_PATH": str(package_file.parent.parent)}
    flags = run_command("pkg-config", "--cflags", "--libs", "ftdsp", env=env).stdout.split()
    run_command("c++", SOURCE / "test/consumer/consumer.cpp", "-o", tmp_path / "consumer", *flags)
    assert run_command(tmp_path / "consumer", env=env).stdout == "4 36 1\n"
    assert (
        run_command(tmp_path / "consumer", env={**env, "LD_PRELOAD": "libopencv_ftdsp_preload.so"}).stdout
        == "4 36 2\n"
    )


def test_the_installed_command(prefix):
    assert "target: host" in run_command(prefix / "bin/ftdsp", "info").stdout


def test_binaries_need_only_debian_12s_runtime(prefix):
    binaries = [*prefix.glob("bin/ftdsp"), *prefix.rglob("libopencv_ftdsp*.so")]
    assert len(binaries) == 3
    for binary in binaries:
        headers = run_command("objdump", "--private-headers", binary).stdout
        for library, newest in ("GLIBCXX_3.4", 30), ("CXXABI_1.3", 13):
            assert all(int(minor) <= newest for minor in re.findall(rf"{library}\.(\d+)", headers)), binary
        for search_path in re.findall(r"R(?:UN)?PATH +(\S+)", headers):
            assert all(entry.startswith("$ORIGIN") for entry in search_path.split(":")), binary


def test_fetch_content(tmp_path):
    repository = tmp_path / "ftdsp"
    shutil.copytree(SOURCE / "modules", repository / "modules")
    for name in "CMakeLists.txt", "LICENSE":
        shutil.copy(SOURCE / name, repository)
    for command in ["init", "-b", "main"], ["add", "."], ["commit", "-m", "Snapshot"]:
        run_command("git", "-c", "user.name=ftdsp", "-c", "user.email=", *command, cwd=repository)
    # This tests the packaging, so it disables optimization.
    options = ["-DCMAKE_BUILD_TYPE=Debug", "-DCMAKE_CXX_FLAGS_DEBUG=-O0"]
    assert build_and_run_consumer(tmp_path, f"-DFTDSP_URL={repository.as_uri()}", *options) == "4 36 2\n"


def test_without_opencv_the_error_names_both_ways_forward(tmp_path):
    result = run_command(
        "cmake", "-S", SOURCE, "-B", tmp_path, "-DCMAKE_DISABLE_FIND_PACKAGE_OpenCV=ON", check=False
    )
    assert result.returncode != 0
    assert "libopencv-dev" in result.stderr and "./build.sh demo" in result.stderr


def test_build_script_names_a_tool_that_is_too_old(tmp_path):
    scripts = {
        "cmake": "echo cmake version 3.25.1",
        "dpkg-query": "echo install ok installed",  # so that nothing is installed
    }
    for name, command in scripts.items():
        (tmp_path / name).write_text(f"#!/bin/sh\n{command}\n")
        (tmp_path / name).chmod(0o755)
    result = run_command(
        SOURCE / "build.sh", "package", env={"PATH": f"{tmp_path}:/usr/bin:/bin"}, check=False
    )
    assert result.returncode == 1 and "cmake is version 3.25.1, but ftdsp needs 4.4 or later" in result.stderr
