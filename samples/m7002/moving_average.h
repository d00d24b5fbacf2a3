/* SPDX-License-Identifier: Apache-2.0 */

#ifndef MOVING_AVERAGE_H
#define MOVING_AVERAGE_H

#define WINDOW_SIZE 4

/* Sets dst[i] to the mean of src[i] to src[i + WINDOW_SIZE - 1], for i below count. Both are in vector
 * memory. */
void compute_moving_average(vector float* src, vector float* dst, int count);

#endif
