// SPDX-License-Identifier: Apache-2.0

// The kernels of test_dialect.cpp for the emulator.

#include "../src/dialect/m7002.hpp"

#include "test_dialect.simd.hpp"
