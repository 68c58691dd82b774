#include "core/inference/torch/blueprint.h"

#include <fmt/core.h>

#include <cmath>
#include <numeric>
#include <utility>

#include "core/learn/prototype_layer.h"

namespace beliefscope {
namespace {

using Role = Blueprint::Tensor::Role;
using Shape = std::vector<std::int64_t>;

std::int64_t product(std::span<const std::int64_t> sizes) {
    return std::accumulate(sizes.begin(), sizes.end(), std::int64_t{1}, std::multiplies());
}

/// Writes a forward a line at a time, and follows the shape of its variable x.
class Builder {
public:
    explicit Builder(const NetworkShape& shape) : shape_(shape), size_(shape.input) {}

    Blueprint build() && {
        switch (shape_.architecture) {
            case Architecture::Mlp: addMlp(); break;
            case Architecture::LeNet: addLeNet(); break;
            case Architecture::ResNet: addResNet(); break;
            case Architecture::Head: addHead(); break;
        }
        addClassifier();
        return std::move(blueprint_);
    }

private:
    void addMlp() {
        if (!shape_.coding.empty()) addCoding();
        flatten();
        addHidden(shape_.coding.empty() ? 256 : 64);
        addHidden(64);
    }

    void addLeNet() {
        for (const std::int64_t channels : {12, 24}) {
            assign(fmt::format("torch.relu(torch.max_pool2d({}, [2, 2], [2, 2], [0, 0], [1, 1], True))",
                               convolution("x", size_[0], channels, 5, 1)));
            size_ = {channels, (size_[1] + 1) / 2, (size_[2] + 1) / 2};
        }
        if (std::max(size_[1], size_[2]) > 8) pool(8);
        flatten();
        addHidden(128);
    }

    void addResNet() {
        assign(fmt::format("torch.relu({})", normalised(convolution("x", size_[0], 16, 3, 1), 16)));
        size_[0] = 16;
        for (const std::int64_t channels : {16, 32, 64}) {
            const int stride = channels > size_[0] ? 2 : 1;
            const std::string first = normalised(convolution("x", size_[0], channels, 3, stride), channels);
            const std::string second =
                normalised(convolution("torch.relu(" + first + ")", channels, channels, 3, 1), channels);
            const std::string shortcut =
                stride == 1 ? "x" : normalised(convolution("x", size_[0], channels, 1, stride), channels);
            assign(fmt::format("torch.relu({} + {})", second, shortcut));
            size_[0] = channels;
        }
        pool(1);
        flatten();
    }

    void addHead() {
        assign("x / " + add({.shape = {1}, .role = Role::Buffer, .values = {shape_.inputScale}}));
        if (shape_.hasHiddenLayer) addHidden(128);
    }

    void addCoding() {
        size_ = {std::ssize(shape_.coding)};
        const auto buffer = [this](auto CodedInput::*field, Role role) {
            std::vector<float> values;
            values.reserve(shape_.coding.size());
            for (const CodedInput& input : shape_.coding) values.push_back(static_cast<float>(input.*field));
            return add({.shape = size_, .role = role, .values = std::move(values)});
        };
        assign(fmt::format("torch.index_select(x, 1, {})", buffer(&CodedInput::column, Role::Indices)));
        assign(fmt::format("torch.where({0} < 0.0, x, torch.type_as(x == {0}, x))",
                           buffer(&CodedInput::level, Role::Buffer)));
        const std::string mean = buffer(&CodedInput::mean, Role::Buffer);
        assign(fmt::format("torch.nan_to_num((x - {}) / {})", mean, buffer(&CodedInput::deviation, Role::Buffer)));
    }

    void addClassifier() {
        std::string input =
            shape_.dropout > 0 ? fmt::format("torch.dropout(x, {:.6f}, self.training)", shape_.dropout) : "x";
        if (shape_.hasTwoFeatures) assign(linear(std::exchange(input, "x"), 2));
        blueprint_.featureCount = size_[0];
        if (shape_.hasPrototypes) return addPrototypes(input);
        const std::string logits = linear(input, shape_.classCount);
        if (shape_.startsPositive) blueprint_.tensors.back().values = {1};
        blueprint_.source = fmt::format("def forward(self, x):\n{}    return {}, x\n", blueprint_.source, logits);
    }

    /// Adam moves every number at one pace, and these have farther to go than weights, so each has a gain. A prototype
    /// stands for one class, which keeps the layer's cost from growing as the classes squared.
    void addPrototypes(const std::string& input) {
        const std::int64_t each = std::clamp(100 / shape_.classCount, 1, 4);
        const std::int64_t count = each * shape_.classCount;
        const std::string positions = add({.shape = {count, size_[0]}, .bound = 0.1});
        const std::string strengths = add({.shape = {count}});
        const std::string sharpnesses = add({.shape = {count}});
        blueprint_.source = fmt::format(R"(def prototypes(self):
    return 5.0 * {0}, {3} * torch.sigmoid(5.0 * {1}), torch.exp(2.0 * {2}) / {4}.0

def forward(self, x):
{5}    f = {6}
    p, a, g = self.prototypes()
    d = (f * f).sum(1, True) - 2.0 * torch.linear(f, p) + (p * p).sum(1)
    s = a * torch.exp(-g * torch.relu(d))
    return -torch.log1p(-s).reshape(-1, {7}, {8}).sum(2), x
)",
                                        positions, strengths, sharpnesses, kMostStrength, size_[0], blueprint_.source,
                                        input, shape_.classCount, each);
    }

    void addHidden(std::int64_t width) { assign(fmt::format("torch.relu({})", linear("x", width))); }

    void flatten() {
        assign("torch.flatten(x, 1)");
        size_ = {product(size_)};
    }

    void pool(std::int64_t side) {
        assign(fmt::format("torch.adaptive_avg_pool2d(x, [{0}, {0}])", side));
        size_ = {size_[0], side, side};
    }

    std::string linear(const std::string& input, std::int64_t width) {
        return fmt::format("torch.linear({}, {})", input, weightsAndBias({width, std::exchange(size_, {width})[0]}));
    }

    std::string convolution(const std::string& input, std::int64_t from, std::int64_t to, std::int64_t side,
                            int stride) {
        return fmt::format("torch.conv2d({0}, {1}, [{2}, {2}], [{3}, {3}])", input,
                           weightsAndBias({to, from, side, side}), stride, side / 2);
    }

    std::string normalised(const std::string& input, std::int64_t channels) {
        std::string tensors;
        for (const auto& [role, value] :
             {std::pair(Role::Weight, 1.F), {Role::Weight, 0.F}, {Role::Buffer, 0.F}, {Role::Buffer, 1.F}})
            tensors += add({.shape = {channels}, .role = role, .values = {value}}) + ", ";
        return fmt::format("torch.batch_norm({}, {}self.training, 0.1, 0.00001, True)", input, tensors);
    }

    /// They start in the range that torch.nn's layers do.
    std::string weightsAndBias(const Shape& shape) {
        const double bound = 1 / std::sqrt(product(std::span(shape).subspan(1)));
        const std::string weights = add({.shape = shape, .bound = bound});
        return weights + ", " + add({.shape = {shape[0]}, .bound = bound});
    }

    std::string add(Blueprint::Tensor tensor) {
        tensor.name = fmt::format("t{}", blueprint_.tensors.size());
        return "self." + blueprint_.tensors.emplace_back(std::move(tensor)).name;
    }

    void assign(const std::string& expression) { blueprint_.source += "    x = " + expression + '\n'; }

    const NetworkShape& shape_;
    Shape size_;
    Blueprint blueprint_;
};

}  // namespace

Blueprint blueprintOf(const NetworkShape& shape) {
    return Builder(shape).build();
}

}  // namespace beliefscope
