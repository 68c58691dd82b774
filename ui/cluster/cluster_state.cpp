#include "ui/cluster/cluster_state.h"

namespace beliefscope::ui {
namespace {

/// Returns the saved settings with their links found in the collection. A link to a missing sample is left out.
ClusterSettings settingsFor(const Collection& collection, const SavedClusters& saved) {
    ClusterSettings settings = saved.settings;
    const int known = static_cast<int>(collection.classes.size());
    if (settings.clusters == 0) settings.clusters = known >= 2 && known <= kMostClassesOnMap ? known : 2;
    const auto placeOf = [&ids = collection.ids](const std::string& id) -> std::size_t {
        return std::ranges::find(ids, id) - ids.begin();
    };
    for (const auto& [first, second, isMust] : saved.links) {
        const Link link{placeOf(first), placeOf(second), isMust};
        if (link.first != link.second && std::max(link.first, link.second) < collection.size())
            settings.links.push_back(link);
    }
    return settings;
}

}  // namespace

ClusterState::ClusterState(Workspace& workspace) : session_(workspace.session), selection_(workspace.selection) {
    workspace.background.waitFor(lane_);
    workspace.background.waitFor(thumbnails_);
    connect(&session_, &Session::studyReplaced, this, &ClusterState::followStudy);
    connect(&workspace.marking, &Marking::changed, this, [this] { isRelabelled_ = true; });
    connect(&session_, &Session::analysisChanged, this, &ClusterState::labelsChanged);
    connect(&session_, &Session::analysisChanged, this, [this] {
        // While the network runs, the clusters are found again each time that the study has doubled.
        if (ofPartial_ && session_.study()->size() > (session_.isOpening() ? 2 : 1) * partialSize_)
            open(SavedClusters(*ofPartial_), false);
    });
    connect(&lane_, &JobLane::failed, this, [this] {
        if (!isOpening_) receive(nullptr);
        followStop();  // the failed opening may have interrupted a clustering
    });
}

void ClusterState::followStudy() {
    ofPartial_.reset();
    // A table or matrix that the user opened has nothing to do with the study, and stays.
    if (source_ == Source::File && !isOpening_ && !session_.project().clusters) return;
    lane_.cancel();
    isStaged_ = false;
    source_ = Source::Other;
    adopt(nullptr, {settings_.method});
}

void ClusterState::start() {
    if (const auto place = selection_.placeIn(studyRows())) select(*place);
    if (isStaged_) return;
    if (!session_.study()) return stage({});
    open(session_.project().clusters.value_or(SavedClusters{false, {settings_.method, 0}}), false);
}

void ClusterState::openFile(const Opener& opener, const ClusterSettings& settings) {
    open(opener, Source::File, {false, settings}, false);
}

void ClusterState::openStudy(bool isOfUnknown) {
    const std::optional<SavedClusters>& saved = session_.project().clusters;
    SavedClusters wanted = saved.value_or(SavedClusters{isOfUnknown, {settings_.method}});
    if (std::exchange(wanted.isOfUnknown, isOfUnknown) != isOfUnknown || !saved)
        wanted.settings.clusters = isOfUnknown ? 3 : 0;
    open(wanted, true);
}

void ClusterState::open(const SavedClusters& wanted, bool isUsersChoice) {
    const Opener opener = [study = session_.study(), analysis = wanted.isOfUnknown ? session_.analysis() : nullptr,
                           share = session_.rejectShare()](const Job& job) {
        return analysis ? collectionOfUnknown(*analysis, share, job) : collectionOfStudy(*study, job);
    };
    open(opener, Source::Study, wanted, isUsersChoice);
    if (!session_.study()->isComplete) ofPartial_ = wanted;
    partialSize_ = session_.study()->size();
}

void ClusterState::open(const Opener& opener, Source source, const SavedClusters& wanted, bool isUsersChoice) {
    isStaged_ = isOpening_ = true;
    ofPartial_.reset();
    lane_.replace([=, this](const Job& job, const JobLane::Post&) {
        const auto collection = std::make_shared<const Collection>(opener(job));
        return [=, this, settings = settingsFor(*collection, wanted)] {
            layer_ = {};
            source_ = source;
            isOfUnknown_ = wanted.isOfUnknown;
            adopt(collection, settings);
            if (isUsersChoice) keepInProject();
        };
    });
}

void ClusterState::keepInProject() {
    if (source_ != Source::Study) return;
    SavedClusters saved{isOfUnknown_, settings_, session_.project().clusters.value_or(SavedClusters()).links};
    // A link to a sample that is not being clustered now stays in the project.
    std::erase_if(saved.links, [&ids = collection_->ids](const SavedClusters::NamedLink& link) {
        return std::ranges::count(ids, link.first) > 0 && std::ranges::count(ids, link.second) > 0;
    });
    for (const Link& link : std::exchange(saved.settings.links, {}))
        saved.links.push_back({collection_->ids[link.first], collection_->ids[link.second], link.isMust});
    if (ofPartial_) ofPartial_ = saved;
    session_.keep(saved);
}

void ClusterState::stage(const Scene& scene) {
    isStaged_ = isOpening_ = true;
    ofPartial_.reset();
    lane_.replace([this, scene](const Job& job, const JobLane::Post&) {
        const auto collection = std::make_shared<const Collection>(collectionOf(scene.cluster, job));
        const auto sample = scene.sample.empty() ? std::nullopt : std::optional(collection->sampleNamed(scene.sample));
        return [this, scene, collection, sample] {
            layer_ = scene.cluster.layer;
            source_ = Source::Other;
            adopt(collection, scene.cluster.settings);
            current_ = sample;
            probe_ = scene.probe;
        };
    });
}

void ClusterState::adopt(std::shared_ptr<const Collection> collection, const ClusterSettings& settings) {
    collection_ = std::move(collection);
    isRelabelled_ = false;
    settings_ = settings;
    current_ = selection_.placeIn(studyRows());
    probe_.reset();
    findings_ = nullptr;
    thumbnails_.forget();
    emit collectionChanged();
    receive(nullptr);
    run();
}

void ClusterState::setSettings(ClusterSettings settings) {
    if (settings.method != settings_.method) {
        // The scale and the quantile mean the same in every method that has them. The other parameters do not.
        std::erase_if(settings.parameters,
                      [](const auto& entry) { return entry.first != "scale" && entry.first != "quantile"; });
    }
    settings_ = std::move(settings);
    run();
    keepInProject();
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
    if (!findClusterMethod(settings.method).takesLinks) settings.links.clear();  // `settings_` keeps them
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

std::string ClusterState::labelOf(std::size_t row) const {
    if (isRelabelled_ && source_ == Source::Study && !collection_->studyRows.empty()) {
        const Labels& labels = session_.study()->labels;
        const int label = labels.of(collection_->studyRows[row]);
        if (label != kOutOfDomain) return label >= 0 ? labels.classes[label] : "";
    }
    const int label = collection_->labels[row];
    return label >= 0 ? collection_->classes[label] : "";
}

std::pair<std::string, std::size_t> ClusterState::commonestLabelOf(const ClusterGroup& group) const {
    std::map<std::string, std::size_t> counts;
    for (const std::size_t row : group.members) ++counts[labelOf(row)];
    counts[""] = 0;
    return *std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; });
}

bool ClusterState::isPartlyLabelled(const ClusterGroup& group) const {
    return std::ranges::any_of(group.members, [this](std::size_t row) { return labelOf(row).empty(); });
}

void ClusterState::selectGroupOf(std::size_t row) {
    select(row);
    if (!studyRows().empty()) selection_.selectAll();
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
