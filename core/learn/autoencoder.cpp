#include "core/learn/autoencoder.h"

#include <random>

#include "core/learn/one_cycle.h"
#include "core/learn/product.h"
#include "core/learn/simd/exponentials.h"

namespace beliefscope {
namespace {

using Table = RowMajor<float>;
constexpr std::size_t kSteps = 1000;
constexpr Eigen::Index kBatch = 96;
constexpr double kPeakRate = 0.02;
/// Noise on the code makes neighbouring points decode alike, and its square's weight keeps the plane compact.
constexpr float kCodeNoise = 0.03F;
constexpr float kCodeWeight = 0.01F;

std::vector<LinearLayer> randomLayers(const std::vector<std::size_t>& widths, std::mt19937_64& random) {
    std::vector<LinearLayer> layers;
    for (std::size_t i = 1; i < widths.size(); ++i) {
        LinearLayer layer{Matrix<float>(widths[i], widths[i - 1]), std::vector<float>(widths[i])};
        const float bound = 1 / std::sqrt(static_cast<float>(widths[i - 1]));
        const auto draw = [&] { return std::uniform_real_distribution<float>(-bound, bound)(random); };
        std::generate_n(layer.weights.data(), layer.weights.values().size(), draw);
        std::ranges::generate(layer.bias, draw);
        layers.push_back(std::move(layer));
    }
    return layers;
}

// The decay rates of Adam (Kingma and Ba 2015).
constexpr float kMeanDecay = 0.9F;
constexpr float kSquareDecay = 0.999F;

/// Returns the learning rate of a step, with Adam's two corrections of bias folded in.
float rateAt(std::size_t step) {
    const auto done = static_cast<double>(step);
    return static_cast<float>(kPeakRate * oneCycle(done / kSteps) * std::sqrt(1 - std::pow(kSquareDecay, done + 1)) /
                              (1 - std::pow(kMeanDecay, done + 1)));
}

/// A linear layer that learns. It remembers its last input, for the way back.
class LearningLayer {
public:
    explicit LearningLayer(const LinearLayer& start) : weights_(start.weights.columns() + 1, start.weights.rows()) {
        weights_ << asEigen(start.weights).transpose(), asEigen(start.bias);
        mean_ = square_ = Table::Zero(weights_.rows(), weights_.cols());
    }

    Table forward(Table inputs) {
        inputs_ = std::move(inputs);
        Table outputs(inputs_.rows(), weights_.cols());
        outputs.rowwise() = weights_.row(inputs_.cols());
        Factor<float>(weights_.topRows(inputs_.cols())).addProduct(inputs_, outputs);
        return outputs;
    }

    /// From the gradient at the outputs to that at the inputs.
    Table backward(const Table& gradient) const {
        return Factor<float>(weights_.topRows(inputs_.cols()).transpose()).product(gradient);
    }

    void learn(const Table& gradient, float rate) {
        Table slopes = Table::Zero(weights_.rows(), weights_.cols());
        Factor<float>(gradient).addProduct(inputs_.transpose(), slopes.topRows(inputs_.cols()));
        for (const auto& row : gradient.rowwise()) slopes.bottomRows<1>() += row;
        mean_ += (1 - kMeanDecay) * (slopes - mean_);
        square_ += (1 - kSquareDecay) * (slopes.cwiseAbs2() - square_);
        weights_.array() -= rate * mean_.array() * (square_.array() + 1e-16F).rsqrt();
    }

    void copyTo(LinearLayer& layer) const {
        asEigen(layer.weights) = weights_.topRows(weights_.rows() - 1).transpose();
        asEigen(layer.bias) = weights_.bottomRows<1>();
    }

private:
    Table weights_;  ///< a row for each input, and a last one for the bias
    Table mean_;
    Table square_;
    Table inputs_;
};

/// Layers with SiLU between them.
class LearningStack {
public:
    explicit LearningStack(const Perceptron& start)
        : layers_(start.hidden.begin(), start.hidden.end()), slopes_(layers_.size() - 1) {}

    Table forward(Table units) {
        for (std::size_t i = 0; i < layers_.size(); ++i) {
            units = layers_[i].forward(std::move(units));
            if (i == slopes_.size()) break;
            slopes_[i].resizeLike(units);
            applySilu({units.data(), static_cast<std::size_t>(units.size())}, slopes_[i].data());
        }
        return units;
    }

    /// Takes one step down the gradient at the outputs. Returns the gradient at the inputs, if it is needed.
    Table learn(Table gradient, float rate, bool needsInputGradient) {
        for (std::size_t i = layers_.size(); i-- > 0;) {
            Table earlier = i > 0 || needsInputGradient ? layers_[i].backward(gradient) : Table();
            layers_[i].learn(gradient, rate);
            if (i > 0) earlier.array() *= slopes_[i - 1].array();
            gradient = std::move(earlier);
        }
        return gradient;
    }

    void copyTo(Perceptron& network) const {
        for (std::size_t i = 0; i < layers_.size(); ++i) layers_[i].copyTo(network.hidden[i]);
    }

private:
    std::vector<LearningLayer> layers_;
    std::vector<Table> slopes_;
};

/// The loss of a batch's reconstructions. Its KL divergence has the gradient softmax − p at the logits.
class ReconstructionLoss {
public:
    explicit ReconstructionLoss(const LinearLayer& classifier)
        : toLogits_(asEigen(classifier.weights).transpose()),
          fromLogits_(asEigen(classifier.weights)),
          bias_(asEigen(classifier.bias)) {}

    /// Returns the gradient of the sum over the batch.
    Table gradientAt(const Table& decoded, const Table& features, const Table& probabilities) const {
        Table errors = toLogits_.product(decoded);
        for (auto row : errors.rowwise()) {
            row += bias_;
            row = (row.array() - row.maxCoeff()).max(-40).exp();
            row /= row.sum();
        }
        errors -= probabilities;
        Table gradient = 2 / static_cast<float>(decoded.cols()) * (decoded - features);
        fromLogits_.addProduct(errors, gradient);
        return gradient;
    }

private:
    Factor<float> toLogits_;
    Factor<float> fromLogits_;
    Eigen::RowVectorXf bias_;
};

}  // namespace

Autoencoder::Autoencoder(std::size_t width, std::uint64_t seed) {
    std::mt19937_64 random(seed);
    encoder.hidden = randomLayers({width, 64, 32, 2}, random);
    decoder.hidden = randomLayers({2, 64, 128, width}, random);
}

void Autoencoder::train(const Matrix<float>& features, const Matrix<float>& probabilities,
                        const LinearLayer& classifier, std::uint64_t seed, const Job& job) {
    LearningStack encoding(encoder);
    LearningStack decoding(decoder);
    const ReconstructionLoss loss(classifier);
    std::mt19937_64 random(seed + 1);
    std::normal_distribution<float> noise(0, kCodeNoise);
    std::vector<std::size_t> rows(kBatch);
    for (std::size_t step = 0; step < kSteps; ++step) {
        if (step % 25 == 0) job.report({"Learning the map", step, kSteps});
        std::ranges::generate(rows, [&] { return random() % features.rows(); });
        const Table batch = asEigen(features.select(rows));
        const Table codes = encoding.forward(batch);
        const Table decoded = decoding.forward(codes + Table::NullaryExpr(kBatch, 2, [&] { return noise(random); }));
        // Adam ignores the gradient's scale, so the loss need not be divided by the batch size.
        const float rate = rateAt(step);
        const Table atCodes =
            decoding.learn(loss.gradientAt(decoded, batch, asEigen(probabilities.select(rows))), rate, true);
        encoding.learn(atCodes + 2 * kCodeWeight * codes, rate, false);
    }
    encoding.copyTo(encoder);
    decoding.copyTo(decoder);
}

std::vector<float> Autoencoder::parameters() const {
    std::vector<float> values;
    for (const Perceptron* half : {&encoder, &decoder}) {
        for (const LinearLayer& layer : half->hidden) {
            values.insert(values.end(), layer.weights.values().begin(), layer.weights.values().end());
            values.insert(values.end(), layer.bias.begin(), layer.bias.end());
        }
    }
    return values;
}

void Autoencoder::setParameters(std::span<const float> values) {
    const auto take = [&](float* place, std::size_t count) {
        std::copy_n(values.begin(), count, place);
        values = values.subspan(count);
    };
    for (Perceptron* half : {&encoder, &decoder}) {
        for (LinearLayer& layer : half->hidden) {
            take(layer.weights.data(), layer.weights.values().size());
            take(layer.bias.data(), layer.bias.size());
        }
    }
}

}  // namespace beliefscope
