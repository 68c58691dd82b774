#include "ui/map/map_source.h"

namespace beliefscope::ui {
namespace {

constexpr std::size_t kMostLayouts = 12;

using SharedAnalysis = std::shared_ptr<const Analysis>;
using SharedLayout = std::shared_ptr<const MapLayout>;

SharedLayout layoutFor(const std::shared_ptr<const Study>& study, const MapChoice& choice, const SharedLayout& kept,
                       const Job& job) {
    if (kept && kept->study == study) return kept;
    return std::make_shared<const MapLayout>(kept ? extended(*kept, study, job) : layOutMap(study, choice, job));
}

SharedAnalysis underMethod(const Analysis& analysis, const std::string& method, const StudyMap* previous,
                           const Job& job) {
    Settings settings = analysis.settings;
    settings.method = method;
    return std::make_shared<const Analysis>(
        analyse(analysis.study, settings, job, previous != nullptr ? previous->analysis.get() : nullptr));
}

}  // namespace

MapSource::MapSource(Session& session) : session_(session) {
    connect(&session, &Session::classesChanged, this, [this] {
        layouts_.clear();
        maps_ = {};
    });
}

SharedLayout MapSource::keptLayout(const MapChoice& choice) const {
    const auto fits = [&](const SharedLayout& layout) {
        return layout->choice == choice && canExtend(*layout, *session_.study());
    };
    const auto found = std::ranges::find_if(layouts_, fits);
    return found == layouts_.end() ? nullptr : *found;
}

void MapSource::keep(const SharedLayout& layout) {
    std::erase_if(layouts_, [&](const SharedLayout& other) {
        return other->choice == layout->choice || !canExtend(*other, *session_.study());
    });
    if (layouts_.size() == kMostLayouts) layouts_.erase(layouts_.begin());
    layouts_.push_back(layout);
}

void MapSource::request(const MapRequest& request) {
    request_ = request;
    const bool mustLearn = isSlow(request.choice.space) && session_.analysis() && !keptLayout(request.choice);
    if (!mustLearn) {
        session_.lane(ViewLane::Learning).cancel();
        return build(request);
    }
    MapRequest meanwhile = request;
    meanwhile.choice.space = MapSpace::Pca;
    build(meanwhile);
    if (!session_.isOpening()) learn(request.choice);
}

void MapSource::learn(const MapChoice& choice) {
    JobLane& lane = session_.lane(ViewLane::Learning);
    if (std::exchange(learning_, choice) == choice && lane.isBusy()) return;
    lane.replace([this, choice, study = session_.study()](const Job& job, const JobLane::Post&) {
        return [this, layout = layoutFor(study, choice, nullptr, job)] {
            keep(layout);
            request(request_);
        };
    });
}

void MapSource::build(const MapRequest& request) {
    session_.schedule(session_.lane(ViewLane::Map),
                      [this, request, study = session_.study(), analysis = session_.analysis(),
                       kept = keptLayout(request.choice), previous = maps_[1]](const Job& job, const JobLane::Post&) {
                          const SharedLayout layout = layoutFor(study, request.choice, kept, job);
                          const auto mapOf = [&](const SharedAnalysis& under) {
                              return std::make_shared<const StudyMap>(buildMap(under, layout, request.layer, job));
                          };
                          Maps maps{mapOf(analysis)};
                          if (!request.compared.empty())
                              maps[1] = mapOf(underMethod(*analysis, request.compared, previous.get(), job));
                          return [this, maps] {
                              maps_ = maps;
                              keep(maps[0]->layout);
                              emit arrived();
                          };
                      });
}

}  // namespace beliefscope::ui
