#include "ui/teach/setup_panel.h"

#include <QFileDialog>

#include "core/base/named.h"
#include "ui/widgets/catalogue_box.h"

namespace beliefscope::ui {
namespace {

using Kind = Dataset::Kind;

QSpinBox* makeSpin(const QString& name, Range<int> range, int step = 1) {
    auto* spin = named(new QSpinBox, name);
    spin->setRange(range.least, range.most);
    spin->setSingleStep(step);
    spin->setKeyboardTracking(false);
    return spin;
}

QSpinBox* makePercentSpin(const QString& name, Range<double> range, int step) {
    QSpinBox* spin = makeSpin(name, {qRound(100 * range.least), qRound(100 * range.most)}, step);
    spin->setSuffix("%");
    return spin;
}

void showValue(QSpinBox& spin, int value) {
    const QSignalBlocker quiet(spin);
    if (spin.value() != value) spin.setValue(value);  // else it would undo the user's typing
}

QString noteOn(const DataRecipe& recipe, const PointSet& points) {
    if (!points.note.empty()) return text(points.note);
    if (recipe.dataset == "iris") return "150 irises that Edgar Anderson measured, from Fisher (1936).";
    return points.size() == 0 ? "Choose Paint, and drag in the input space." : "";
}

}  // namespace

SetupPanel::SetupPanel(Playground& playground)
    : playground_(playground),
      classes_(makeSpin("playClasses", kClassRange)),
      points_(makeSpin("playPoints", kPointsRange, 25)),
      noise_(makePercentSpin("noise", kNoiseRange, 25)),
      outliers_(makePercentSpin("outliers", kOutlierRange, 2)),
      seed_(makeSpin("playSeed", kSeedRange)),
      layers_(makeSpin("layers", kLayerRange)),
      width_(makeSpin("width", kWidthRange, 2)),
      prototypes_(makeSpin("playPrototypes", kPrototypeRange)) {
    kind_->addItems({"Layers and a softmax", "Prototypes (ENN)"});
    prototypes_->setValue(6);
    for (const Dataset& dataset : datasetCatalogue()) dataset_->addItem(text(dataset.title), text(dataset.name));
    listLosses(*loss_);
    addDataRows();
    addNetworkRows();
    QVBoxLayout* layout = column(this, 14, 6, {makeLabel("DATA", "section"), dataset_});
    layout->addLayout(dataForm_);
    layout->addWidget(note_);
    layout->addSpacing(10);
    addAll(layout, {makeLabel("NETWORK", "section"), kind_});
    layout->addLayout(networkForm_);
    addAll(layout, {loss_, shape_, nullptr});

    connect(dataset_, &QComboBox::activated, this, &SetupPanel::pickDataset);
    for (QComboBox* box : {across_, up_}) connect(box, &QComboBox::activated, this, &SetupPanel::applyData);
    for (QSpinBox* spin : {classes_, points_, noise_, outliers_, seed_})
        connect(spin, &QSpinBox::valueChanged, this, &SetupPanel::applyData);
    for (QSpinBox* spin : {layers_, width_, prototypes_})
        connect(spin, &QSpinBox::valueChanged, this, &SetupPanel::applyNetwork);
    for (QComboBox* box : {kind_, loss_}) connect(box, &QComboBox::activated, this, &SetupPanel::applyNetwork);
    connect(&playground, &Playground::setupChanged, this, &SetupPanel::display);
    connect(&playground, &Playground::pointsEdited, this, &SetupPanel::display);
    display();
}

void SetupPanel::addDataRows() {
    addFormRow(*dataForm_, "Across", "The column that is the network's first input.", across_);
    addFormRow(*dataForm_, "Up", "The column that is its second input.", up_);
    addFormRow(*dataForm_, "Classes", "How many classes there are.", classes_);
    addFormRow(*dataForm_, "Points a class", "For training. As many again are drawn to test the network on.", points_);
    addFormRow(*dataForm_, "Noise", "How widely each class is scattered; 100% is the usual spread.", noise_);
    addFormRow(*dataForm_, "Outliers", "This share of the points is moved to anywhere in view.", outliers_);
    addFormRow(*dataForm_, "Seed", "Another seed draws other points, and other weights to start from.", seed_);
}

void SetupPanel::addNetworkRows() {
    addFormRow(*networkForm_, "Hidden layers", "With none, the borders between classes are straight.", layers_);
    addFormRow(*networkForm_, "Units a layer", "More units can follow finer shapes.", width_);
    addFormRow(*networkForm_, "Prototypes", "How many there are in all; each class gets one at least.", prototypes_);
}

void SetupPanel::pickDataset() {
    DataRecipe recipe = playground_.data();
    recipe.use(chosenName(*dataset_));
    if (recipe.dataset == "table") {
        recipe.file = QFileDialog::getOpenFileName(this, "A table with a class column", {},
                                                   "Tables (*.csv *.tsv *.txt *.data);;All files (*)")
                          .toStdString();
        if (recipe.file.empty()) return display();
    }
    playground_.setData(recipe);
}

void SetupPanel::applyData() {
    DataRecipe recipe = playground_.data();
    recipe.across = across_->currentText().toStdString();
    recipe.up = up_->currentText().toStdString();
    recipe.classCount = classes_->value();
    recipe.pointsPerClass = points_->value();
    recipe.noise = noise_->value() / 100.0;
    recipe.outliers = outliers_->value() / 100.0;
    recipe.seed = seed_->value();
    playground_.setData(recipe);
}

void SetupPanel::applyNetwork() {
    playground_.setNetwork({layers_->value(), width_->value(), static_cast<Loss>(loss_->currentIndex()),
                            kind_->currentIndex() == 1 ? prototypes_->value() : 0});
}

void SetupPanel::displayColumns(const DataRecipe& recipe) {
    for (const auto& [box, name] : {std::pair(across_, recipe.across), std::pair(up_, recipe.up)}) {
        box->clear();
        if (recipe.table) box->addItems(texts(namesOf(recipe.table->attributes().columns)));
        box->setCurrentText(text(name));
        dataForm_->setRowVisible(box, recipe.table != nullptr);
    }
}

void SetupPanel::display() {
    const DataRecipe& recipe = playground_.data();
    const NetworkRecipe& network = playground_.network();
    const Kind kind = findDataset(recipe.dataset).kind;
    chooseName(*dataset_, recipe.dataset);
    displayColumns(recipe);
    dataForm_->setRowVisible(classes_, kind == Kind::Drawn || kind == Kind::Blank);
    for (QSpinBox* spin : {points_, noise_}) dataForm_->setRowVisible(spin, kind == Kind::Drawn || kind == Kind::Fixed);
    dataForm_->setRowVisible(outliers_, kind != Kind::Blank);
    showValue(*classes_, recipe.classCount);
    showValue(*points_, recipe.pointsPerClass);
    showValue(*noise_, qRound(100 * recipe.noise));
    showValue(*outliers_, qRound(100 * recipe.outliers));
    showValue(*seed_, static_cast<int>(recipe.seed));
    note_->setText(noteOn(recipe, playground_.points()));
    note_->setVisible(!note_->text().isEmpty());

    showValue(*layers_, network.layers);
    showValue(*width_, network.width);
    loss_->setCurrentIndex(static_cast<int>(network.loss));
    const bool hasPrototypes = network.prototypes > 0;
    kind_->setCurrentIndex(hasPrototypes ? 1 : 0);
    for (QSpinBox* spin : {layers_, width_, prototypes_})
        networkForm_->setRowVisible(spin, hasPrototypes == (spin == prototypes_));
    loss_->setVisible(!hasPrototypes);
    if (hasPrototypes) {
        showValue(*prototypes_, network.prototypes);
        return shape_->setText(
            "2 inputs, scaled to the view → the distance to each prototype → a mass on each class, and on “anything”");
    }
    shape_->setText(QString("2 inputs → %1%2 features → %3 logits, one for each class")
                        .arg(QString("%1 → ").arg(network.width).repeated(network.layers), "2",
                             count(playground_.points().classes.size())));
}

}  // namespace beliefscope::ui
