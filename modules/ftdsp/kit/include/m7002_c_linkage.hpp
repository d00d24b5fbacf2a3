// SPDX-License-Identifier: Apache-2.0

// Precedes a C source that is compiled as C++. m7002-cc appends the closing brace.

// C code may call these functions without a declaration.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "M7002.h"
#include "vsip.h"

extern "C"
{
