#include "core/run/attack.h"

#include <fmt/core.h>

#include "core/io/images/alterations.h"
#include "core/run/recovered_layer.h"
#include "core/run/runner.h"

namespace beliefscope {
namespace {

constexpr std::size_t kMostAttackedBytes = 4ULL << 30;

/// Replaces these rows of `images` and `outputs` with their attacked versions.
void attackRows(const Study& study, const Rows& rows, double epsilon, std::vector<ImageSource>& images,
                Outputs& outputs, const Job& job) {
    const ImageRunner& runner = *imageRunnerOf(study);
    auto views = collect<Image>(rows, [&](std::size_t row) { return cleanView(study, row); });
    const Matrix<float> signs = attackSigns(runner, views, study.labelsOf(rows));
    for (std::size_t i = 0; i < rows.size(); ++i)
        images[rows[i]].view = std::make_shared<const Image>(fgsmStep(std::move(views[i]), signs.row(i), epsilon));
    const Outputs changed =
        runner.runViews(rows.size(), [&](std::size_t i) { return *images[rows[i]].view; }, {job.stop});
    for (std::size_t i = 0; i < rows.size(); ++i) {
        if (!changed.isFinite(i))
            throw InputError("the outputs for the attacked " + study.id(rows[i]) + " are not finite");
        outputs.logits.setRow(rows[i], changed.logits.row(i));
        if (outputs.hasFeatures()) outputs.features.setRow(rows[i], changed.features.row(i));
    }
}

}  // namespace

Matrix<float> attackSigns(const ImageRunner& runner, const std::vector<Image>& views, const std::vector<int>& labels) {
    Matrix<float> inputs;
    for (const Image& view : views) inputs.appendRow(normalised(view, runner.preprocessing()));
    return runner.network().gradientSigns(inputs, labels, 1);
}

Image cleanView(const Study& study, std::size_t row) {
    ImageSource image = study.image(row);
    image.view.reset();
    return imageRunnerOf(study)->viewOf(image);
}

std::optional<std::string> whyNoAttack(const Study& study) {
    if (imageRunnerOf(study) == nullptr || study.data().size() == 0 || !study.hasImages(study.data()))
        return "An attack needs the model and the data's images.";
    if (!imageRunnerOf(study)->network().hasGradients) return kNoGradients;
    return std::nullopt;
}

Study withAttack(Study study, double epsilon, const Job& job) {
    if (const auto why = whyNoAttack(study)) throw InputError(*why);
    SampleSet& data = study.samples.sets[study.dataIndex()];
    if (const std::size_t most = kMostAttackedBytes / cleanView(study, data.begin).pixels.size(); data.size() > most)
        throw InputError(data.path,
                         fmt::format("attacked images are kept in memory, so there may be {} of this size", most));
    const std::size_t size = imageRunnerOf(study)->batchSize();
    std::vector<ImageSource> images = select(study.samples.images, rowRange(0, study.size()));
    Outputs outputs = study.outputs().select(rowRange(0, study.size()));
    for (std::size_t first = data.begin; first < data.end; first += size) {
        job.report({"Attacking " + data.name, first - data.begin, data.size()});
        attackRows(study, rowRange(first, std::min(data.end, first + size)), epsilon, images, outputs, job);
    }
    study.samples.images = std::move(images);
    study.models.front().outputs = std::move(outputs);
    data.path.clear();
    study.regroup();
    study.attack = epsilon;
    Runner runner = *study.runner;
    runner.recovered = std::make_shared<RecoveredLayer>();
    runner.passes = std::make_shared<PassStore>(study.fit.get());
    study.runner = std::make_shared<const Runner>(std::move(runner));
    return study;
}

}  // namespace beliefscope
