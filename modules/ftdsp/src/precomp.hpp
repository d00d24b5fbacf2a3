// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_PRECOMP_HPP
#define OPENCV_FTDSP_PRECOMP_HPP

#include "opencv2/core.hpp"
#include "opencv2/core/utility.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <utility>

#endif
