/* SPDX-License-Identifier: Apache-2.0 */

#ifndef CHECK_H
#define CHECK_H

#include "M7002.h"

#include <stdio.h>

static int check_count;

/* Prints each condition that is false for an index i below count. */
#define CHECK_EACH(count, condition)                                                                         \
    for (int i = (++check_count, 0); i < (count); ++i)                                                       \
        if (!(condition))                                                                                    \
    printf("line %d, index %d: %s\n", __LINE__, i, #condition)

#define CHECK(condition) CHECK_EACH(1, condition)

#endif
