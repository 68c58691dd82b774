#include "ui/cluster/cluster_state.h"

#include "core/base/named.h"
#include "core/discover/examples.h"

namespace beliefscope::ui {

ClusterState::ClusterState(Background& background) {
    background.waitFor(lane_);

    background.waitFor(thumbnails_);
    connect(&lane_, &JobLane::failed, this, [this] {
        if (!isOpening_) receive(nullptr);
        followStop();  // an opening may have cut a clustering short
    });
}

void ClusterState::open(Opener opener, ClusterSettings settings) {
    isStaged_ = isOpening_ = true;
    lane_.replace(
        [this, opener = std::move(opener), settings = std::move(settings)](const Job& job, const JobLane::Post&) {
            return [this, settings, collection = std::make_shared<const Collection>(opener(job))] {
                layer_ = {};
                ClusterSettings chosen = settings;
                const int known = static_cast<int>(collection->classes.size());
                if (chosen.clusters == 0) chosen.clusters = known >= 2 && known <= kMostClassesOnMap ? known : 2;
                adopt(collection, chosen);
            };
        });
}

void ClusterState::stage(const Scene& scene) {
    isStaged_ = isOpening_ = true;
    lane_.replace([this, scene](const Job& job, const JobLane::Post&) {
        const auto collection = std::make_shared<const Collection>(collectionOf(scene.cluster, job));
        const auto sample = scene.sample.empty() ? std::nullopt : std::optional(collection->sampleNamed(scene.sample));
        return [this, scene, collection, sample] {
            layer_ = scene.cluster.layer;
            adopt(collection, scene.cluster.settings);
            current_ = sample;
            probe_ = scene.probe;
        };
    });
}

void ClusterState::adopt(std::shared_ptr<const Collection> collection, const ClusterSettings& settings) {
    collection_ = std::move(collection);
    settings_ = settings;
    current_.reset();
    probe_.reset();
    findings_ = nullptr;
    thumbnails_.forget();
    emit collectionChanged();
    receive(nullptr);
    run();
}

void ClusterState::setSettings(ClusterSettings settings) {
    if (settings.method != settings_.method) {
        // What both methods have, such as the scale, carries over; their sets and their limits differ.
        std::erase_if(settings.parameters,
                      [](const auto& entry) { return entry.first != "scale" && entry.first != "quantile"; });
    }
    settings_ = std::move(settings);
    run();
}

void ClusterState::link(const Link& added) {
    ClusterSettings settings = settings_;
    std::erase_if(settings.links, [&](const Link& old) {
        return std::minmax(old.first, old.second) == std::minmax(added.first, added.second);
    });
    settings.links.push_back(added);
    setSettings(settings);
}

void ClusterState::run() {
    isOpening_ = false;
    emit settingsChanged();
    if (!collection_) return;
    ClusterSettings settings = settings_;
    if (!findClusterMethod(settings.method).takesLinks) settings.links.clear();  // kept for the way back
    lane_.replace([this, collection = collection_, settings](const Job& job, const JobLane::Post&) {
        return [this, found = std::make_shared<const ClusterFindings>(findClusters(collection, settings, job))] {
            receive(found);
        };
    });
}

void ClusterState::receive(std::shared_ptr<const ClusterFindings> findings) {
    findings_ = std::move(findings);
    if (findings_ && !findings_->clustering.place) probe_.reset();
    if (findings_ && !current_ && !probe_) {
        const auto& groups = findings_->rough(rule_).groups;
        current_ = std::ranges::find_if(groups, [](const ClusterGroup& group) {
                       return !group.members.empty();
                   })->members.front();
    }
    setLayer(layer_, rule_);
}

void ClusterState::setLayer(const ClusterLayer& layer, RoughRule rule) {
    layer_ = layer;
    rule_ = rule;
    const bool isOfCluster = layer.hasValues() && layer.kind != ClusterLayer::Kind::Mass;
    if (findings_ &&
        (std::ranges::count(findings_->partition().sets, layer.set) == 0 || (isOfCluster && layer.set.size() != 1)))
        layer_.set = {0};
    emit findingsChanged();
    emit selectionChanged();
}

void ClusterState::select(std::size_t row) {
    current_ = row;
    probe_.reset();
    emit selectionChanged();
}

void ClusterState::setProbe(Point place) {
    if (!findings_ || !findings_->clustering.place) return;
    current_.reset();
    probe_ = place;
    emit selectionChanged();
}

void ClusterState::followStop() {
    isOpening_ = false;
    if (findings_) {
        const ClusterSettings asked = std::exchange(settings_, findings_->settings);
        if (!findClusterMethod(settings_.method).takesLinks) settings_.links = asked.links;
    }
    emit settingsChanged();
}

}  // namespace beliefscope::ui
