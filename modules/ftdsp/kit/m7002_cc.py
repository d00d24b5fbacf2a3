#!/usr/bin/env python3
# SPDX-License-Identifier: Apache-2.0
"""Builds a C project for the FT-M7002 board into a program that runs on the emulator.

Options that are not listed here go to GCC. The environment variable M7002_CXX names the compiler."""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

# CMake fills these in. Each directory is relative to this file.
INCLUDE_DIRECTORIES = "@KIT_INCLUDE_DIRECTORIES@".split(";")
LIBRARY_DIRECTORY = "@KIT_LIBRARY_DIRECTORY@"
LINK_OPTIONS = "@KIT_LINK_OPTIONS@".split(";")

SCRIPT_DIRECTORY = Path(__file__).resolve().parent
COMPILER = os.environ.get("M7002_CXX", "g++")

# The two instrumentation options make GCC call the kit's runtime before each scalar memory access and in each
# basic block; no sanitizer library is linked. At -O0 those calls correspond one to one to the source.
COMMON_OPTIONS = """-O0 -gdwarf-4 -fPIE -fpermissive -Wno-complain-wrong-lang -fwrapv -fno-strict-aliasing
    -fsanitize=thread -fsanitize-coverage=trace-pc""".split()
C_OPTIONS = "-std=gnu17 -fgnu89-inline -fcommon".split()
# A volatile object cannot bind to the parameters of the intrinsics, and at -O0 the qualifier has no effect.
CXX_OPTIONS = """-std=gnu++20 -nostdinc++ -fno-exceptions -fno-rtti -fno-threadsafe-statics
    -fno-unreachable-traps -Drestrict=__restrict -D_Bool=bool -Dvolatile=
    -Wno-narrowing -Wno-register -Wno-write-strings""".split()

LITERAL = r""""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"""
SPACE = r"(?:\s|(?<=\n)#.*)+"  # may include the preprocessor's line markers
SPECIFIER = r"(?:const|volatile|signed|unsigned|char|short|int|long|float|double)\b"
REWRITTEN_TOKENS = re.compile(
    rf"{LITERAL}|\b(?:M7002_)?(?P<qualifier>[hl]?vector)(?P<specifiers>(?:{SPACE}{SPECIFIER})+)"
    r"|(?P<void_main>\bvoid\s+main\b)",
    re.ASCII,
)
INTRINSIC_CALL = r"\b(?:vec_\w+|mov_(?:to|from)_(?:svr|vlr)\w*|shuff_mode|complex_vmov)\s*\("
VECTOR_DECLARATION = r"(?<!\} )\bm7002_[hl]?vector_\w+\s+\w"


def rewrite_token(match: re.Match[str]) -> str:
    """Replaces a qualified type by its name in c6x-c.h, and keeps the line breaks."""
    if match["void_main"]:
        return match[0].replace("main", "m7002_void_main")
    if not match["qualifier"]:
        return match[0]
    specifiers = re.sub(r"\n#.*", "", match["specifiers"]).split()
    element = [word for word in specifiers if word in ("char", "short", "long", "float", "double")] or ["int"]
    sign = ["unsigned"] if "unsigned" in specifiers else []
    qualifiers = [word for word in specifiers if word in ("const", "volatile")]
    type_name = "_".join(["m7002", match["qualifier"], *sign, *element])
    return " ".join([*qualifiers, type_name]) + "".join(re.findall(r"\n(?:#.*)?", match["specifiers"]))


def run_compiler(*arguments: str, source: str | None = None) -> str:
    # Latin-1 passes every byte through, and board projects are often encoded in GBK.
    command = [COMPILER, *arguments]
    return subprocess.run(
        command, input=source, stdout=subprocess.PIPE, encoding="latin-1", check=True
    ).stdout


def preprocess(source_path: str, language: str, options: list[str]) -> str:
    includes = [f"-isystem{SCRIPT_DIRECTORY / directory}" for directory in INCLUDE_DIRECTORIES]
    prefix = ["-include", "c6x-c.h"] + (["-include", "m7002_c_linkage.hpp"] if language == "c++" else [])
    text = run_compiler("-E", *includes, *prefix, *options, "-x", language, source_path)
    return REWRITTEN_TOKENS.sub(rewrite_token, text)


def uses_vector_values(text: str) -> bool:
    """Whether the preprocessed C source does more with vectors than point to them."""
    code = re.sub(LITERAL, "", text)
    if re.search(f"{INTRINSIC_CALL}|{VECTOR_DECLARATION}", code):
        return True
    # Only the compiler can find an assignment through a vector pointer, which c6x-c.h makes an error in C.
    command = [COMPILER, "-fsyntax-only", "-fpermissive", "-w", *C_OPTIONS, "-x", "cpp-output", "-"]
    result = subprocess.run(
        command, input=text, capture_output=True, encoding="latin-1", env={**os.environ, "LC_ALL": "C"}
    )
    return "assignment of read-only" in result.stderr


def compile_source(source_path: str, object_path: str, user_options: list[str]) -> None:
    """Compiles as C if possible. Vector values need the constructors and operators of C++."""
    options = [*C_OPTIONS, *user_options, *COMMON_OPTIONS]
    text, language = preprocess(source_path, "c", options), "cpp-output"
    if uses_vector_values(text):
        cxx_options = [option for option in user_options if not option.startswith("-std=")]
        options = [*CXX_OPTIONS, *cxx_options, *COMMON_OPTIONS]
        text, language = preprocess(source_path, "c++", options) + "}\n", "c++-cpp-output"
    run_compiler("-c", *options, "-x", language, "-", "-o", object_path, source=text)


def build_program(arguments: list[str], output_path: str | None, compile_only: bool) -> None:
    for argument in arguments:
        if argument.endswith((".s", ".sa", ".asm", ".lds", ".cpp", ".cc")) and not argument.startswith("-"):
            sys.exit(f"m7002-cc: {argument}: only C sources run on the emulator; leave this file out")
    sources = [argument for argument in arguments if argument.endswith(".c") and not argument.startswith("-")]
    link_inputs = [argument for argument in arguments if re.match(r"-[lL]|-Wl,|[^-].*\.(o|a|so)$", argument)]
    options = [argument for argument in arguments if argument not in sources + link_inputs]
    if not sources and (compile_only or not link_inputs):
        sys.exit("m7002-cc: no input files")

    if compile_only:
        if output_path and len(sources) > 1:
            sys.exit(f"m7002-cc: -c with -o takes one source, but got {len(sources)}")
        for source in sources:
            compile_source(source, output_path or Path(source).with_suffix(".o").name, options)
        return

    library_directory = (SCRIPT_DIRECTORY / LIBRARY_DIRECTORY).resolve()
    runtime = [f"-L{library_directory}", f"-Wl,-rpath,{library_directory}", "-lftdsp_m7002", "-lm"]
    with tempfile.TemporaryDirectory() as directory:
        objects = [f"{directory}/{index}-{Path(source).stem}.o" for index, source in enumerate(sources)]
        for source, object_path in zip(sources, objects):
            compile_source(source, object_path, options)
        run_compiler(*objects, *link_inputs, *LINK_OPTIONS, *runtime, "-o", output_path or "a.out")


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="m7002-cc", usage="%(prog)s [-c] [-o FILE] [GCC options] FILE...", description=__doc__
    )
    parser.add_argument("-c", action="store_true", help="compile, but do not link")
    parser.add_argument("-o", metavar="FILE", help="the program or object file to write")
    known, remaining = parser.parse_known_args()
    try:
        build_program(remaining, known.o, known.c)
    except subprocess.CalledProcessError as error:
        sys.exit(error.returncode)
    except OSError as error:
        sys.exit(f"m7002-cc: {error}")


if __name__ == "__main__":
    main()
