#include "core/inference/places.h"

#include <algorithm>
#include <ranges>

namespace beliefscope {
namespace {

/// A transformer's class token and registers come before its patches.
constexpr std::int64_t kMostExtraTokens = 8;

/// Returns the grid of square patches that gives this many tokens.
std::optional<Size> gridOfTokens(std::int64_t tokens, Size input) {
    for (int patch = 2; patch <= std::min(input.height, input.width); ++patch) {
        const Size grid{input.height / patch, input.width / patch};
        const std::int64_t extra = tokens - std::int64_t{grid.height} * grid.width;
        if (extra >= 0) return extra <= kMostExtraTokens ? std::optional(grid) : std::nullopt;
    }
    return std::nullopt;
}

bool isHalfOf(Size half, Size whole) {
    return std::abs(2 * half.height - whole.height) <= 1 && std::abs(2 * half.width - whole.width) <= 1 &&
           half != whole;
}

}  // namespace

std::optional<PlaceChoice::Map> PlaceChoice::mapOf(const std::vector<InnerTensor>& tensors, std::size_t index,
                                                   Map::Layout layout, Size input) {
    const auto& shape = tensors[index].shape;
    if (shape.size() != (layout == Map::Layout::Tokens ? 2 : 3)) return std::nullopt;
    const std::size_t first = layout == Map::Layout::ChannelsFirst ? 1 : 0;
    const auto grid = layout == Map::Layout::Tokens
                          ? gridOfTokens(shape[0], input)
                          : Size{static_cast<int>(shape[first]), static_cast<int>(shape[first + 1])};
    if (!grid || grid->height * grid->width < 2 || grid->height > input.height || grid->width > input.width)
        return std::nullopt;
    return Map{index, layout, *grid, static_cast<std::size_t>(first == 1 ? shape.front() : shape.back())};
}

std::optional<PlaceChoice> PlaceChoice::among(const std::vector<InnerTensor>& tensors, std::size_t featureCount,
                                              Size input) {
    using enum Map::Layout;
    for (std::size_t index = tensors.size(); index-- > 0 && tensors[index].isAfterLastLayer;) {
        for (const auto layout : {ChannelsFirst, ChannelsLast, Tokens}) {
            const auto map = mapOf(tensors, index, layout, input);
            // Some heads join two poolings, such as the class token and the mean of the patches.
            if (!map || (map->channels != featureCount && 2 * map->channels != featureCount)) continue;
            PlaceChoice choice;
            choice.maps_ = {*map};
            if (layout != Tokens) choice.addEarlierStages(tensors, input);
            return choice;
        }
    }
    return std::nullopt;
}

void PlaceChoice::addEarlierStages(const std::vector<InnerTensor>& tensors, Size input) {
    for (std::size_t index = maps_.front().index; index-- > 0 && maps_.size() < 3;) {
        const auto map = mapOf(tensors, index, maps_.front().layout, input);
        if (map && isHalfOf(maps_.back().grid, map->grid) && map->grid != input) maps_.push_back(*map);
    }
}

Rows PlaceChoice::wanted() const {
    return collect<std::size_t>(maps_, [](const Map& map) { return map.index; });
}

CellFeatures PlaceChoice::Map::read(std::span<const float> values) const {
    const std::size_t count = static_cast<std::size_t>(grid.height) * grid.width;
    const auto patches = values.last(count * channels);
    if (layout != Layout::ChannelsFirst) return {grid, {count, channels, {patches.begin(), patches.end()}}};
    Matrix<float> cells(count, channels);
    for (std::size_t channel = 0; channel < channels; ++channel) {
        for (std::size_t cell = 0; cell < count; ++cell) cells(cell, channel) = values[channel * count + cell];
    }
    return {grid, std::move(cells)};
}

PlaceFeatures PlaceChoice::read(const std::vector<std::span<const float>>& values,
                                std::span<const float> features) const {
    PlaceFeatures places{.features = {features.begin(), features.end()},
                         .last = maps_.front().read(values.front()),
                         .areTokens = maps_.front().layout == Map::Layout::Tokens};
    for (std::size_t i = maps_.size() - 1; i > 0; --i) places.earlier.push_back(maps_[i].read(values[i]));
    return places;
}

}  // namespace beliefscope
