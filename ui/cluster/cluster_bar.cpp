#include "ui/cluster/cluster_bar.h"

#include "ui/style/words.h"

namespace beliefscope::ui {
namespace {

using Kind = ClusterLayer::Kind;

void addItem(QComboBox& box, const QString& title, const QString& help, const QString& formula = {}) {
    box.addItem(title);
    box.setItemData(box.count() - 1, tooltip(help, formula), Qt::ToolTipRole);
}

}  // namespace

ClusterBar::ClusterBar(ClusterState& state, ClusterPlot& plot) : state_(state), plot_(plot) {
    addItem(*kind_, "Rough partition",
            "Each sample gets a set of clusters. Hulls go round those that are surely, and perhaps, in each.");
    addItem(*kind_, "Hard partition", "Each sample in its most plausible cluster, as k-means would have it.");
    addItem(*kind_, "Fuzzy membership", "Each sample's share in one cluster; its shares add up to 1.", "pl(k) / Σ pl");
    addItem(*kind_, "Possibility", "How far one cluster cannot be ruled out.", "pl(k)");
    addItem(*kind_, "Mass", "The belief that is on exactly one set of clusters, or on none.", "m(A)");
    addItem(*kind_, "Known classes", "The data's own labels, which no method sees.");
    addItem(*kind_, "Shepard plot", "How well the masses reflect the distances.");
    addItem(*rule_, "by largest mass", "A sample's set is the one with the most mass.");
    addItem(*rule_, "by dominance",
            "Its set keeps every cluster that is as plausible as the best one is believed. That is more cautious.",
            "{k : pl(k) ≥ max bel}");
    for (QComboBox* box : {kind_, set_, rule_}) {
        setScaledWidth(*box, box == kind_ ? 164 : 142);
        connect(box, &QComboBox::activated, this, &ClusterBar::apply);
    }
    QHBoxLayout* layout = row({kind_, set_, rule_, nullptr}, 6);
    setLayout(layout);
    const std::array<std::array<QString, 3>, 3> tools{
        {{"Select", "selectTool", "Click a sample to see its masses, or an empty place to try a new point there."},
         {"Must-link", "mustLink", "Drag from one sample to another that belongs with it."},
         {"Cannot-link", "cannotLink", "Drag from one sample to another that does not belong with it."}}};
    for (const auto& [title, name, help] : tools) {
        QPushButton* button = makeButton(title, name, "chip");
        button->setCheckable(true);
        setHelp(button, help);
        tools_.addButton(button, static_cast<int>(tools_.buttons().size()));
        layout->addWidget(button);
    }
    tools_.button(0)->setChecked(true);
    setHelp(clear_, "Removes all the links.");
    layout->addWidget(clear_);

    connect(&tools_, &QButtonGroup::idToggled, this,
            [this] { plot_.setTool(static_cast<ClusterPlot::Tool>(std::max(0, tools_.checkedId()))); });
    onClick(clear_, this, [this] {
        ClusterSettings settings = state_.settings();
        settings.links.clear();
        state_.setSettings(settings);
    });
    for (const auto signal : {&ClusterState::settingsChanged, &ClusterState::findingsChanged})
        connect(&state, signal, this, &ClusterBar::display);
    display();
}

void ClusterBar::apply() {
    const ClassSet set = set_->currentIndex() >= 0 ? sets_[set_->currentIndex()] : ClassSet{0};
    state_.setLayer({static_cast<Kind>(kind_->currentIndex()), set}, static_cast<RoughRule>(rule_->currentIndex()));
}

void ClusterBar::display() {
    const ClusterLayer& layer = state_.layer();
    kind_->setCurrentIndex(static_cast<int>(layer.kind));
    rule_->setCurrentIndex(static_cast<int>(state_.rule()));
    rule_->setVisible(layer.kind == Kind::Rough);
    set_->setVisible(layer.hasValues());
    set_->clear();
    sets_ = state_.findings() ? state_.findings()->partition().sets : std::vector<ClassSet>();
    if (layer.kind != Kind::Mass) std::erase_if(sets_, [](const ClassSet& set) { return set.size() != 1; });
    for (const ClassSet& set : sets_) {
        set_->addItem((layer.kind == Kind::Mass ? "on " : "of ") +
                      text(nameOfClusters(set, state_.findings()->settings.clusters)));
        if (set == layer.set) set_->setCurrentIndex(set_->count() - 1);
    }
    const bool links = findClusterMethod(state_.settings().method).takesLinks && layer.kind != Kind::Shepard;
    if (!links) tools_.button(0)->setChecked(true);
    for (QAbstractButton* button : tools_.buttons()) button->setVisible(links);
    clear_->setVisible(links);
    clear_->setEnabled(!state_.settings().links.empty());
}

}  // namespace beliefscope::ui
