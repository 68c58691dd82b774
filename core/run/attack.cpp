#include "core/run/attack.h"

#include <fmt/core.h>

#include "core/io/images/alterations.h"
#include "core/run/image_runner.h"
#include "core/run/pass_store.h"

namespace beliefscope {
namespace {

constexpr std::size_t kMostAttackedBytes = 4ULL << 30;

void attackRows(Study& study, const Rows& rows, double epsilon, const Job& job) {
    const ImageRunner& runner = *study.model().runner;
    std::vector<Image> views;
    for (const std::size_t row : rows) views.push_back(cleanView(study, row));
    const Matrix<float> signs = attackSigns(runner, views, select(study.labels, rows));
    for (std::size_t i = 0; i < rows.size(); ++i)
        study.images[rows[i]].view =
            std::make_shared<const Image>(fgsmStep(std::move(views[i]), signs.row(i), epsilon));
    const Outputs changed =
        runner.runViews(rows.size(), [&](std::size_t i) { return *study.images[rows[i]].view; }, {job.stop});
    Outputs& all = study.models.front().outputs;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        if (!changed.isFinite(i))
            throw InputError("the outputs for the attacked " + study.ids[rows[i]] + " are not finite");
        all.logits.setRow(rows[i], changed.logits.row(i));
        if (all.hasFeatures()) all.features.setRow(rows[i], changed.features.row(i));
    }
}

}  // namespace

Matrix<float> attackSigns(const ImageRunner& runner, const std::vector<Image>& views, const std::vector<int>& labels) {
    Matrix<float> inputs;
    for (const Image& view : views) inputs.appendRow(normalised(view, runner.preprocessing()));
    return runner.network().gradientSigns(inputs, labels, 1);
}

Image cleanView(const Study& study, std::size_t row) {
    ImageSource image = study.images[row];
    image.view.reset();
    return study.model().runner->viewOf(image);
}

std::optional<std::string> whyNoAttack(const Study& study) {
    const auto images = std::span(study.images).subspan(study.data().begin, study.data().size());
    if (study.model().runner && !images.empty() && std::ranges::all_of(images, &ImageSource::exists))
        return std::nullopt;
    return "An attack needs the model and the data's images.";
}

Study withAttack(Study study, double epsilon, const Job& job) {
    if (const auto why = whyNoAttack(study)) throw InputError(*why);
    SampleSet& data = study.sets[study.dataIndex()];
    if (const std::size_t most = kMostAttackedBytes / cleanView(study, data.begin).pixels.size(); data.size() > most)
        throw InputError(data.path,
                         fmt::format("attacked images are kept in memory, so there may be {} of this size", most));
    const std::size_t size = study.model().runner->batchSize();
    for (std::size_t first = data.begin; first < data.end; first += size) {
        job.report({"Attacking " + data.name, first - data.begin, data.size()});
        attackRows(study, rowRange(first, std::min(data.end, first + size)), epsilon, job);
    }
    data.path.clear();
    study.attack = epsilon;
    study.passes = std::make_shared<PassStore>(study.savedFit.get());
    return study;
}

}  // namespace beliefscope
