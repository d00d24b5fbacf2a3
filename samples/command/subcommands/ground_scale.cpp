// SPDX-License-Identifier: Apache-2.0

#include "ground_scale.hpp"

#include <cmath>

namespace command {
namespace {

std::optional<double> getMetersPerUnit(const std::string& unitName)
{
    const std::string name = cv::toLowerCase(unitName);
    if (name == "m" || name.starts_with("meter") || name.starts_with("metre"))
        return 1;
    if (name.contains("survey") || name == "ftus" || name == "us-ft" || name == "foot_us")
        return 1200. / 3937;
    if (name == "ft" || name == "foot" || name == "feet")
        return 0.3048;
    for (const auto& [symbol, meters] : {std::pair{"mm", 1e-3}, {"cm", 1e-2}, {"dm", 1e-1}, {"km", 1e3}})
        if (name == symbol)
            return meters;
    return std::nullopt;
}

//! Pixels under a hundredth of a unit, away from the origin and within the range of longitude and latitude.
bool resemblesDegrees(const GeoTransform& transform)
{
    return std::hypot(transform[1], transform[4]) < 0.01 && std::abs(transform[0]) <= 360 &&
           std::abs(transform[3]) <= 91;
}

} // namespace

GroundScale::GroundScale(const Options& options, const WindowReader& input)
{
    const RasterHeader& header = input.getHeader();
    if (options.cellSize)
    {
        transform_ = {0, options.cellSize->width, 0, 0, 0, options.cellSize->height};
        return;
    }
    if (header.transform)
        transform_ = *header.transform;
    else if (!GDALGCPsToGeoTransform(static_cast<int>(header.controlPoints.size()),
                                     header.controlPoints.data(), transform_.data(), FALSE))
        throw FileError(input.getFile(),
                        "it has no affine transform that gives the size of a pixel; pass --cell-size");
    if (!std::isnormal(transform_[1] * transform_[5] - transform_[2] * transform_[4]))
        throw FileError(input.getFile(), "its transform gives pixels no area; pass --cell-size");
    if (!header.crs && resemblesDegrees(transform_))
        throw FileError(
            input.getFile(),
            "it has no CRS, and its coordinates may be degrees; assign a CRS or pass --cell-size");
    if (!header.crs)
        return;

    isGeographic_ = header.crs->IsGeographic();
    metersPerUnit_ = isGeographic_ ? 1 : header.crs->GetLinearUnits();
    if (isGeographic_)
    {
        radiansPerUnit_ = header.crs->GetAngularUnits();
        semiMajorAxis_ = header.crs->GetSemiMajor();
        squaredEccentricity_ = header.crs->GetSquaredEccentricity();
    }
}

cv::Matx22d GroundScale::getJacobian(cv::Point2d pixel) const
{
    const cv::Matx22d mapSteps(transform_[1], transform_[2], transform_[4], transform_[5]);
    if (!isGeographic_)
        return mapSteps;
    // The radii of curvature of the ellipsoid, along the parallel and along the meridian.
    const double latitude =
        (transform_[3] + (pixel.x + 0.5) * transform_[4] + (pixel.y + 0.5) * transform_[5]) * radiansPerUnit_;
    const double weight = 1 - squaredEccentricity_ * std::pow(std::sin(latitude), 2);
    const double normalRadius = semiMajorAxis_ / std::sqrt(weight);
    const cv::Vec2d radii(normalRadius * std::cos(latitude),
                          normalRadius * (1 - squaredEccentricity_) / weight);
    return cv::Matx22d::diag(radii * radiansPerUnit_) * mapSteps;
}

double GroundScale::getHeightFactor(const BandHeader& band) const
{
    const std::optional<double> metersPerHeightUnit = getMetersPerUnit(band.unit);
    return band.scale * (metersPerUnit_ && metersPerHeightUnit ? *metersPerHeightUnit / *metersPerUnit_ : 1);
}

} // namespace command
