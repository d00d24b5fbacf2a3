// SPDX-License-Identifier: Apache-2.0

#ifndef OPENCV_FTDSP_SAMPLES_COMMAND_SUBCOMMANDS_GROUND_SCALE_HPP
#define OPENCV_FTDSP_SAMPLES_COMMAND_SUBCOMMANDS_GROUND_SCALE_HPP

#include "../pipeline/operation.hpp"

namespace command {

//! Converts steps in pixels to distances on the ground: in the CRS's linear unit, or in meters for a
//! geographic CRS.
class GroundScale
{
public:
    //! Uses --cell-size, or else the transform of `input`. Throws if there is neither.
    GroundScale(const Options& options, const WindowReader& input);

    //! The columns are the ground vectors of one step along x and one along y, at the center of `pixel`.
    cv::Matx22d getJacobian(cv::Point2d pixel) const;

    bool variesAlongRows() const { return isGeographic_ && transform_[4] != 0; }

    //! The factor from the stored values of `band` to heights in the unit of the distances.
    double getHeightFactor(const BandHeader& band) const;

private:
    GeoTransform transform_;
    std::optional<double> metersPerUnit_;
    bool isGeographic_ = false;
    double radiansPerUnit_ = 0, semiMajorAxis_ = 0, squaredEccentricity_ = 0;
};

} // namespace command

#endif
