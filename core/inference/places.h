#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "core/base/image.h"
#include "core/base/matrix.h"
#include "core/base/rows.h"

namespace beliefscope {

/// One layer's features for each cell of a grid that lies over the network's input.
struct CellFeatures {
    Size grid;
    /// A row for each cell, in reading order.
    Matrix<float> cells;
};

/// What one forward pass knows about the places in one image.
struct PlaceFeatures {
    /// The features of the whole image.
    std::vector<float> features;
    /// The map that is pooled into those features, or a transformer's patch tokens.
    CellFeatures last;
    /// The two stages of a CNN before its last, the finer first. A plain transformer has none.
    std::vector<CellFeatures> earlier;
    bool areTokens = false;
};

/// A tensor that a model computes on the way to its features.
struct InnerTensor {
    /// Its shape for one sample.
    std::vector<std::int64_t> shape;
    /// Whether the features come from it without any further linear layer or convolution.
    bool isAfterLastLayer = false;
};

/// Which of a model's inner tensors are maps of the image.
class PlaceChoice {
public:
    /// `tensors` are in the order that they are computed. Returns nothing if the features are not pooled from a map.
    static std::optional<PlaceChoice> among(const std::vector<InnerTensor>& tensors, std::size_t featureCount,
                                            Size input);

    /// The indices of the tensors that the back end must return.
    Rows wanted() const;
    /// Takes one sample's values of those tensors, in the same order.
    PlaceFeatures read(const std::vector<std::span<const float>>& values, std::span<const float> features) const;

private:
    struct Map {
        enum class Layout { ChannelsFirst, ChannelsLast, Tokens };
        std::size_t index = 0;
        Layout layout = Layout::ChannelsFirst;
        Size grid;
        std::size_t channels = 0;

        CellFeatures read(std::span<const float> values) const;
    };
    static std::optional<Map> mapOf(const std::vector<InnerTensor>& tensors, std::size_t index, Map::Layout layout,
                                    Size input);
    void addEarlierStages(const std::vector<InnerTensor>& tensors, Size input);

    std::vector<Map> maps_;  ///< the last one comes first
};

}  // namespace beliefscope
