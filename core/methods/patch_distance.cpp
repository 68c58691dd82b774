// The default novelty score, plus the distance of an image's strangest patches from those of the reference set, as in
// PatchCore (Roth et al. 2022). Pooled features average a small defect away, and patches do not.

#include "core/methods/catalogue.h"
#include "core/methods/score_method.h"

namespace beliefscope {
namespace {

class PatchDistance : public FittedMethod {
public:
    explicit PatchDistance(FitInput input) {
        input.parameters.clear();
        whole_ = findMethod("calibrated").fit(input);
        const Rows& rows = whole_->calibrationRows.empty() ? input.rows : whole_->calibrationRows;
        const std::vector<double> novelty = whole_->assessOwn(input.outputs, rows).novelty;
        if (input.outputs.passes.columns() == 0 || rows.size() < 2) return;
        const auto distances =
            collect<double>(rows, [&](std::size_t row) { return input.outputs.passes.row(row).back(); });
        usualDistance_ = mean(distances);
        const double spread = novelty.empty() ? 0 : standardDeviation(novelty);
        weight_ = (spread > 0 ? spread : 1) / std::max(standardDeviation(distances), 1e-6);
    }

    Assessment assess(const Outputs& outputs) const override { return joined(whole_->assess(outputs), outputs); }

    Assessment assessOwn(const SharedOutputs& outputs, std::span<const std::size_t> rows) const override {
        return joined(whole_->assessOwn(outputs, rows), outputs.select(rows));
    }

    double cost() const override { return whole_->cost(); }

private:
    /// A point on a map has no patches, so it has just the first term.
    Assessment joined(Assessment whole, const Outputs& outputs) const {
        whole.novelty.resize(outputs.size());
        for (std::size_t i = 0; i < outputs.size() && !outputs.passes.empty(); ++i)
            whole.novelty[i] += weight_ * (outputs.passes.row(i).back() - usualDistance_);
        return {softmaxBeliefs(outputs.logits), std::move(whole.novelty)};
    }

    std::unique_ptr<FittedMethod> whole_;
    double usualDistance_ = 0;
    double weight_ = 0;
};

}  // namespace

Method patchDistanceMethod() {
    return {.name = "patches",
            .title = "Patch distance",
            .description =
                "For small, new defects. It adds to the default novelty score how far an image's strangest "
                "patches lie from the reference images'. It takes one more pass.",
            .formula = "uncertainty = novelty + w · (d − mean d), where w gives both terms the same spread",
            .kind = MethodKind::Score,
            .givesConfidence = false,
            .needs = {.reference = true, .features = true},
            .passes = [](const ParameterValues&) { return Passes{Passes::Kind::Patches}; },
            .fit = [](const FitInput& input) { return std::make_unique<PatchDistance>(input); }};
}

}  // namespace beliefscope
