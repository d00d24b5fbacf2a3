"""Builds and runs board programs with m7002-cc."""

import json
import re
import shutil
from pathlib import Path

import pytest
from support import BUILD, SOURCE, run_command

DIRECTORY = Path(__file__).parent
DRIVER = BUILD / "modules/ftdsp/kit/m7002-cc"
SAMPLE_SOURCES = sorted((SOURCE / "samples/m7002").glob("*.c"))
SAMPLE_OUTPUT = r"1000 outputs, 0 mismatches, \d+ modeled cycles\n"
FAULT_CASES = [
    (number, match[1])
    for number, line in enumerate((DIRECTORY / "faults.c").read_text().splitlines(), start=1)
    if (match := re.match(r' +CASE\("(.*?)",', line))
]


def build_program(directory, *arguments):
    result = run_command(DRIVER, *arguments, "-o", directory / "program")
    assert "include/" not in result.stderr
    return directory / "program"


def write_source(directory, text, name="source.c"):
    (directory / name).write_text(text, encoding="gbk")
    return directory / name


@pytest.fixture(scope="module")
def faults_program(tmp_path_factory):
    return build_program(tmp_path_factory.mktemp("faults"), DIRECTORY / "faults.c")


@pytest.fixture(scope="module")
def sample_program(tmp_path_factory):
    return build_program(tmp_path_factory.mktemp("sample"), "-Wall", *SAMPLE_SOURCES)


@pytest.mark.parametrize("name", ["intrinsics.c", "devices.c"])
def test_results_match_scalar_c(tmp_path, name):
    check_count = len(re.findall(r"^ {4}CHECK", (DIRECTORY / name).read_text(), re.MULTILINE))
    result = run_command(build_program(tmp_path, DIRECTORY / name))
    assert (result.stdout, result.stderr) == (f"{check_count} checks\n", "")


@pytest.mark.parametrize("line, diagnostic", FAULT_CASES)
def test_diagnostic_names_the_cause_and_the_line(faults_program, line, diagnostic):
    result = run_command(faults_program, line, check=False)
    assert result.stderr.startswith(f"{DIRECTORY / 'faults.c'}:{line}: {diagnostic}")
    assert result.stderr.count("\n") == 1
    is_warning = diagnostic.startswith("warning")
    assert (result.returncode, result.stdout) == ((0, "completed\n") if is_warning else (1, ""))


def test_loop_cycles_follow_the_latencies(tmp_path):
    output = run_command(build_program(tmp_path, DIRECTORY / "loops.c")).stdout
    assert {name: int(cycles) for name, cycles in map(str.split, output.splitlines())} == {
        "empty": 2 + 1 + 6,  # increment and comparison, branch, delay slots
        "dependent": 5 + 8 + 4 + 4 + 1,  # pointer update, load, two products, store
        "independent": 5 + 1 + 8 + 4 + 3,  # the second two loads issue one cycle later
        "one_offset": 5 + 2 + 8 + 3,  # five scalar instructions, address register, load, sum
        "two_offsets": 2 * 5 + 2 + 8 + 3,
        "spill": 5 + 1 + 8,  # the store waits for the pointer update
        "branch": (5 + 8 + 4) + (8 + 4),
        "ddr": 32 + 2 + 1 + 6,
    }


def test_report_and_trace_agree(sample_program, tmp_path):
    assert run_command(sample_program).stderr == ""
    result = run_command(
        sample_program, env={"M7002_REPORT": "1", "M7002_TRACE": str(tmp_path / "trace.json")}
    )
    assert re.fullmatch(SAMPLE_OUTPUT, result.stdout)
    report = {name: int(count) for name, count in re.findall(r"^(\D+?) +(\d+)", result.stderr, re.MULTILINE)}
    assert report["DMA bytes"] == 4 * (1003 + 1000)
    assert (report["multiply-add operations"], report["loads and stores"]) == (63 * 4, 63 * 5)

    events = json.loads((tmp_path / "trace.json").read_text())["traceEvents"]
    durations = {name: 0 for name in ("compute", "DMA read", "DMA write")}
    for event in events:
        if event["ph"] == "X":
            durations[event["name"]] += round(1000 * event["dur"])
    assert durations["compute"] == report["modeled cycles"] - report["DMA stalls"]
    assert durations["DMA read"] + durations["DMA write"] == report["DMA bus busy"] == (4032 + 4000) / 6.4


@pytest.mark.parametrize(
    "environment, message",
    [
        ({"M7002_SETTING": "fast"}, "M7002_SETTING is 'fast'"),
        ({"M7002_TRACE": "missing/trace.json"}, "cannot write the trace to 'missing/trace.json'"),
    ],
)
def test_invalid_environment_is_an_error(sample_program, tmp_path, environment, message):
    result = run_command(sample_program, env=environment, cwd=tmp_path, check=False)
    assert result.returncode == 1 and message in result.stderr


def test_setting_selects_the_memory_system(sample_program):
    report = run_command(sample_program, env={"M7002_REPORT": "1", "M7002_SETTING": "high"}).stderr
    assert "32 bytes per cycle after 50 cycles" in report


def test_compile_error_keeps_the_file_and_line(tmp_path):
    text = "#include <stdio.h>\n/* 向量 */\nvector\n  float v;\nvoid f() { v = vec_add(v, 1); }\n"
    result = run_command(DRIVER, "-c", write_source(tmp_path, text), cwd=tmp_path, check=False)
    assert result.returncode == 1 and re.search(r"source\.c:5:\d+: error: .*vec_add", result.stderr)


def test_project_in_legacy_c_with_its_own_library_function(tmp_path):
    main = """
        main() {
            vector int *am = 0x40000000;
            int ddr[16] = {[3] = 7};
            M7002_datatrans(ddr, am, 64);
            copy_vector(am);
            M7002_datatrans(am + 1, ddr, 64);
            return ddr[3] + GetTimerCount(0);
        }
        GetTimerCount(timer) { return 30; }"""
    kernel = "void copy_vector(vector int *restrict p) { p[OFFSET] = p[0]; } // 复制\n"
    run_command(DRIVER, "-c", "-O2", "-DOFFSET=1", write_source(tmp_path, kernel, "kernel.c"), cwd=tmp_path)
    program = build_program(tmp_path, "-w", write_source(tmp_path, main), tmp_path / "kernel.o")
    assert run_command(program, check=False).returncode == 37


@pytest.mark.parametrize("arguments, message", [([], "no input files"), (["fir.asm"], "fir.asm: only C")])
def test_invalid_command_line_is_an_error(arguments, message):
    result = run_command(DRIVER, *arguments, check=False)
    assert result.returncode == 1 and message in result.stderr


def test_installed_kit_works_from_a_moved_prefix(tmp_path):
    run_command("cmake", "--install", BUILD, "--prefix", tmp_path / "first")
    prefix = (tmp_path / "first").rename(tmp_path / "moved prefix")
    run_command(prefix / "bin/m7002-cc", *SAMPLE_SOURCES, "-o", tmp_path / "program")
    assert re.fullmatch(SAMPLE_OUTPUT, run_command(tmp_path / "program").stdout)

    project = shutil.copytree(SOURCE / "samples/m7002", tmp_path / "project")
    shutil.copy(SOURCE / "samples/custom_kernel.cpp", project)
    (project / "CMakeLists.txt").write_text(
        """cmake_minimum_required(VERSION 4.4)
        project(board CXX)
        find_package(ftdsp REQUIRED)
        ftdsp_add_m7002_executable(program main.c moving_average.c)
        add_executable(custom_kernel custom_kernel.cpp)
        target_link_libraries(custom_kernel PRIVATE ftdsp::dialect)
        """
    )
    build = tmp_path / "build"
    run_command("cmake", "-S", project, "-B", build, "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={prefix}")
    run_command("cmake", "--build", build)
    assert re.fullmatch(SAMPLE_OUTPUT, run_command(build / "program").stdout)
    assert "64 lanes" in run_command(build / "custom_kernel").stdout

    (project / "moving_average.h").write_text("#error the header changed\n")
    assert "the header changed" in run_command("cmake", "--build", build, check=False).stdout
