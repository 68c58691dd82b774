#include "ui/cluster/cluster_panel.h"

#include <QFileDialog>
#include <QMenu>

#include "core/base/files.h"
#include "core/discover/cluster_text.h"
#include "ui/views/save_dialogs.h"
#include "ui/widgets/catalogue_box.h"

namespace beliefscope::ui {

ClusterPanel::ClusterPanel(ClusterState& state, Session& session)
    : state_(state), session_(session), sources_(new QMenu(this)) {
    sources_->setObjectName("clusterSources");
    source_->setMenu(sources_);
    fillSources();
    for (const ClusterMethod& method : clusterCatalogue()) method_->addItem(text(method.title), text(method.name));
    clusters_->setRange(2, kMostClusters);
    seed_->setRange(kSeedRange.least, kSeedRange.most);
    clusters_->setAccessibleName("Clusters");
    setHelp(clusters_, "How many clusters to look for.");
    seed_->setAccessibleName("Seed");
    setHelp(seed_, "Another seed starts elsewhere, and draws other pairs.");

    QVBoxLayout* layout = column(this, 14, 6, {title_, about_, source_});
    layout->addSpacing(8);
    addAll(layout, {makeLabel("METHOD", "section"), method_, description_});
    layout->addLayout(row({makeLabel("Clusters"), clusters_, nullptr, makeLabel("Seed"), seed_}, 6));
    layout->addWidget(parameters_);
    layout->addSpacing(4);
    addAll(layout, {export_, nullptr});

    connect(method_, &QComboBox::activated, this,
            [this] { edit([&](ClusterSettings& settings) { settings.method = chosenName(*method_); }); });
    for (QSpinBox* spin : {clusters_, seed_}) {
        spin->setKeyboardTracking(false);
        connect(spin, &QSpinBox::valueChanged, this, [this] {
            edit([&](ClusterSettings& settings) {
                settings.clusters = clusters_->value();
                settings.seed = seed_->value();
            });
        });
    }
    connect(parameters_, &ParameterForm::edited, this, [this](const std::string& name, double value) {
        edit([&](ClusterSettings& settings) { settings.parameters[name] = value; });
    });
    onClick(export_, this, &ClusterPanel::askToExport);
    for (const auto signal : {&ClusterState::settingsChanged, &ClusterState::findingsChanged})
        connect(&state, signal, this, &ClusterPanel::display);
    display();
}

void ClusterPanel::fillSources() {
    const auto askFor = [this](const QString& title, void (ClusterPanel::*take)(const fs::path&)) {
        const QString file =
            QFileDialog::getOpenFileName(this, title, {}, "Tables (*.csv *.tsv *.txt *.data *.npy);;All files (*)");
        if (!file.isEmpty()) (this->*take)(file.toStdString());
    };
    QAction* study = sources_->addAction("The &open study", this, [this] { state_.openStudy(false); });
    QAction* unknown = sources_->addAction("What the study calls &unknown", this, [this] { state_.openStudy(true); });
    // The study may be closed while the menu is open.
    const auto followSession = [this, study, unknown] {
        study->setEnabled(session_.study() != nullptr);
        unknown->setEnabled(session_.analysis() != nullptr);
    };
    followSession();
    connect(&session_, &Session::analysisChanged, this, followSession);
    sources_->addAction("A &table…", this, [askFor] { askFor("A table of attributes", &ClusterPanel::openTable); });
    sources_->addAction("A &matrix of dissimilarities…", this,
                        [askFor] { askFor("A square matrix of dissimilarities", &ClusterPanel::openMatrix); });
    sources_->addSeparator();
    for (const ClusterExample& example : clusterExamples()) {
        sources_->addAction("Example: " + text(example.title), this, [this, &example] {
            state_.stage({.cluster = {.example = example.name, .settings = example.settings}});
        });
    }
}

void ClusterPanel::openTable(const fs::path& file) {
    state_.openFile([file](const Job& job) { return openCollection({.data = file}, job); },
                    {state_.settings().method, 0});
}

void ClusterPanel::openMatrix(const fs::path& file) {
    state_.openFile([file](const Job&) { return collectionOfMatrix(file); }, {"evclus", 0});
}

void ClusterPanel::askToExport() {
    const auto findings = state_.findings();
    const auto file = askForFileToSave(this, "Export the clusters", "clusters.csv", "Tables (*.csv)");
    if (!file) return;
    session_.write([file, findings](const Job& /*job*/) {
        requireNotOverwriting(findings->collection->files, *file);
        writeFile(*file, partitionCsv(*findings->collection, findings->partition()));
        return Written{"The clusters are in " + text(file->string())};
    });
}

void ClusterPanel::edit(const std::function<void(ClusterSettings&)>& change) {
    ClusterSettings settings = state_.settings();
    change(settings);
    state_.setSettings(settings);
}

void ClusterPanel::display() {
    const ClusterSettings& settings = state_.settings();
    const ClusterMethod& method = findClusterMethod(settings.method);
    const auto& collection = state_.collection();
    title_->setText(collection ? breakable(text(collection->title)) : "Cluster");
    about_->setText(collection ? text(collection->about) : "");
    chooseName(*method_, method.name);
    description_->setText(text(method.description));
    for (const auto& [spin, value] :
         {std::pair(clusters_, settings.clusters), std::pair(seed_, static_cast<int>(settings.seed))}) {
        const QSignalBlocker quiet(spin);
        if (spin->value() != value) spin->setValue(value);
    }
    parameters_->display(method.parameters, settings.parameters, seed_);
    export_->setEnabled(state_.findings() != nullptr);
}

}  // namespace beliefscope::ui
