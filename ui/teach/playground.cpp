#include "ui/teach/playground.h"

namespace beliefscope::ui {
namespace {

constexpr int kStepsPerFrame = 2;
constexpr std::size_t kMostRemembered = 100;

}  // namespace

Playground::Playground(Background& background) {
    background.watch(loading_);
    background.watch(training_);
    connect(&loading_, &JobLane::failed, this, &Playground::setupChanged);
    connect(&training_, &JobLane::failed, this, [this] {
        isPlaying_ = false;
        emit setupChanged();
    });
}

void Playground::stage(const Scene& scene) {
    isStaged_ = true;
    load(scene.data, scene);
}

void Playground::setData(const DataRecipe& data) {
    if (data == data_ && !loading_.isBusy()) return;
    if (data.dataset != data_.dataset || findDataset(data.dataset).kind != Dataset::Kind::Blank)
        return load(data, std::nullopt);
    // What was painted outlasts a change of the seed or of the number of classes.
    PointSet points = makePoints(data);
    for (std::size_t row = 0; row < points_->size(); ++row) {
        const int label = points_->training.labels[row];
        if (label < data.classCount) points.add(pointOf(points_->training.points, row), label);
    }
    loading_.cancel();
    if (points.size() < points_->size()) remember();
    adopt({data, std::make_shared<const PointSet>(std::move(points))});
    isEdited_ = points_->size() > 0;
    restart(0);
}

void Playground::load(const DataRecipe& data, const std::optional<Scene>& scene) {
    loading_.replace([this, data, scene](const Job& job, const JobLane::Post&) -> JobLane::Landing {
        Remembered loaded{resolved(data, job)};
        loaded.points = std::make_shared<const PointSet>(makePoints(loaded.data));
        const MapLayer layer = parseLayer(scene ? scene->map.layer : "decided", loaded.points->classes);
        return [this, loaded, scene, layer] {
            if (isEdited_) remember();
            adopt(loaded);
            if (scene) return finishStaging(*scene, layer);
            restart(0);
        };
    });
}

void Playground::adopt(const Remembered& loaded) {
    const bool isSamePlane = loaded.data.dataset == data_.dataset && loaded.points->axisNames == points_->axisNames &&
                             !points_->classes.empty();
    if (loaded.points->classes != points_->classes) request_.layer = {};
    data_ = loaded.data;
    points_ = loaded.points;
    isEdited_ = false;
    if (!isSamePlane) probe_ = points_->view.centre();
    emit pointsReplaced();
}

void Playground::finishStaging(const Scene& scene, const MapLayer& layer) {
    network_ = scene.network;
    request_.settings = scene.settings;
    request_.layer = layer;
    request_.withContours = scene.map.contours.value_or(false);
    probe_ = scene.probe.value_or(points_->view.centre());
    isPlaying_ = scene.plays;
    emit staged(scene.map);
    restart(scene.steps);
}

void Playground::setNetwork(const NetworkRecipe& network) {
    if (network == network_) return;
    request_.settings.method = methodAfterChange(network_, network, request_.settings.method);
    network_ = network;
    restart(0);
}

void Playground::setSettings(const Settings& settings) {
    request_.settings = settings;
    emit setupChanged();
    refresh();
}

void Playground::setLayer(const MapLayer& layer, bool withContours) {
    request_.layer = layer;
    request_.withContours = withContours;
    emit setupChanged();
    refresh();
}

void Playground::remember() {
    if (!earlier_.empty() && earlier_.back().points == points_) return;
    if (earlier_.size() == kMostRemembered) earlier_.erase(earlier_.begin());
    earlier_.push_back({data_, points_});
}

void Playground::edit(const std::function<void(PointSet&)>& change) {
    PointSet edited = *points_;
    change(edited);
    points_ = std::make_shared<const PointSet>(std::move(edited));
    isEdited_ = true;
    emit pointsEdited();
    refresh();
}

void Playground::undo() {
    if (!canUndo()) return;
    const Remembered before = earlier_.back();
    earlier_.pop_back();
    if (before.data == data_) return edit([&](PointSet& points) { points = *before.points; });
    adopt(before);
    isEdited_ = true;
    restart(0);
}

void Playground::setPlaying(bool isPlaying) {
    if (std::exchange(isPlaying_, isPlaying) == isPlaying) return;
    if (isPlaying && lastStep_ == LiveNetwork::kMostSteps) return restart(0);
    emit setupChanged();
    refresh();
}

void Playground::stepOnce() {
    setPlaying(false);
    if (points_->size() > 0) lastStep_ = std::min(lastStep_ + 1, LiveNetwork::kMostSteps);
    refresh();
}

void Playground::reset() {
    isPlaying_ = false;
    restart(0);
}

void Playground::restart(int steps) {
    training_.cancel();
    live_ = std::make_shared<std::optional<LiveNetwork>>();
    lastStep_ = points_->size() > 0 ? steps : 0;
    emit setupChanged();
    refresh();
}

void Playground::refresh() {
    if (!live_) return;
    request_.withFields = isPlaying_;
    training_.follow([this, live = live_, points = points_, network = network_, seed = data_.seed, step = lastStep_,
                      request = request_](const Job& job, const JobLane::Post&) {
        LiveNetwork& trained = *live ? **live : live->emplace(*points, network, seed);
        trained.trainUpTo(step, *points, job);
        return [this, snapshot = std::make_shared<const Snapshot>(takeSnapshot(trained, *points, request, job))] {
            receive(snapshot);
        };
    });
}

/// The next frame is asked for before this one is drawn, so that the two overlap.
void Playground::receive(const std::shared_ptr<const Snapshot>& snapshot) {
    snapshot_ = snapshot;
    if (isPlaying_ && snapshot->step == LiveNetwork::kMostSteps) setPlaying(false);
    if (isPlaying_ && points_->size() >= 2) {
        lastStep_ = std::min(snapshot->step + kStepsPerFrame, LiveNetwork::kMostSteps);
        refresh();
    }
    emit snapshotChanged();
    workOutProbe();
}

void Playground::setProbe(Point probe) {
    probe_ = probe;
    workOutProbe();
}

void Playground::workOutProbe() {
    const auto& map = snapshot_->maps[0];
    working_ = map ? std::optional(workOut(*map, probe_)) : std::nullopt;
    emit workingChanged();
}

}  // namespace beliefscope::ui
