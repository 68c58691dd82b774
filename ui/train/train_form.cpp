#include "ui/train/train_form.h"

#include <QDir>

#include "core/io/models/onnx_file.h"
#include "core/io/tables/text_table.h"
#include "ui/style/words.h"

namespace beliefscope::ui {
namespace {

void setUpSpin(QSpinBox& spin, const QString& name, int most, const QString& zeroMeans) {
    spin.setObjectName(name);
    spin.setRange(0, most);
    spin.setSpecialValueText(zeroMeans);
}

}  // namespace

TrainForm::TrainForm() {
    architecture_->addItems({"To suit the data", "MLP", "LeNet", "Small ResNet", "A new head on a model"});
    loss_->addItems(
        {"Cross-entropy", "Contrastive-center", "EDL (evidence)", "SLUE (evidence)", "DS layer (prototypes)"});
    baseRate_->addItems({"Uniform", "The classes' frequencies", "All on the commonest", "All on the rarest"});
    setUpSpin(*priorWeight_, "trainPriorWeight", 100000, "four a class");
    setUpSpin(*epochs_, "trainEpochs", 10000, "to suit the data");
    setUpSpin(*seed_, "trainSeed", 99999, {});
    setUpSpin(*heldOut_, "trainHeldOut", 40, "nothing");
    heldOut_->setSuffix("% for reference, and as much for test");
    heldOut_->setValue(15);
    weighsClasses_->setChecked(true);
    addRows();
    for (PathField* field : {labels_, model_}) connect(field, &PathField::changed, this, &TrainForm::changed);
    connect(preprocessing_, &PreprocessingForm::changed, this, &TrainForm::changed);
    for (QComboBox* box : {architecture_, loss_})
        connect(box, &QComboBox::currentIndexChanged, this, &TrainForm::followEdit);
    connect(data_, &PathField::changed, this, &TrainForm::followEdit);
    followEdit();
}

void TrainForm::addRows() {
    form_->setContentsMargins(0, 0, 0, 0);
    form_->setHorizontalSpacing(14);
    addFormRow(*form_, "Data", "Images in a folder for each class, an IDX file, or a table with a class column.",
               data_);
    addFormRow(*form_, "Labels", "A table of file name and label, where no folder names the class.", labels_);
    addFormRow(*form_, "Validation",
               "Samples that it is not trained on. They choose the best epoch, and become the reference set.",
               validation_);
    addFormRow(*form_, "Hold out",
               "The data is split by class, and copies of an image stay together. Nothing is chosen on the test set, "
               "so its result is fair.",
               heldOut_);
    addFormRow(*form_, "Network",
               "A table gets an MLP, and images a LeNet. A head learns your classes from another model's frozen "
               "features, and takes far fewer images.",
               architecture_);
    addFormRow(*form_, "Model",
               "A TorchScript model, which is not changed. The new file holds a copy of it under the new head.",
               model_);
    addFormRow(*form_, "Loss",
               "Contrastive-center also pulls each class's features together. EDL and SLUE teach the model to give "
               "evidence, and little of it where it does not know. A DS layer ends the network in prototypes, and is "
               "ignorant far from them.",
               loss_);
    addFormRow(*form_, "Base rate", "What SLUE expects of each class before the first batch.", baseRate_);
    addFormRow(*form_, "Prior weight C", "The evidence at which half the belief is still uncommitted.", priorWeight_);
    setHelp(twoFeatures_, "The last hidden layer gets two units. It costs some accuracy.");
    setHelp(weighsClasses_, "Each class counts equally in the loss, however few samples it has.");
    form_->addRow(QString(), row({weighsClasses_, twoFeatures_}));
    setHelp(epochs_, "How often it goes through the data. The best epoch is kept.");
    setHelp(seed_, "Another seed gives another network, as an ensemble needs.");
    QHBoxLayout* counts = row({epochs_, makeLabel("Seed"), seed_});
    counts->setStretch(0, 1);
    form_->addRow("Epochs", counts);
    addFormRow(*form_, "Save as", "The TorchScript file to write.", out_);
    form_->addRow(preprocessing_);
}

void TrainForm::followEdit() {
    form_->setRowVisible(model_, architecture_->currentIndex() - 1 == static_cast<int>(Architecture::Head));
    for (QWidget* field : std::initializer_list<QWidget*>{baseRate_, priorWeight_})
        form_->setRowVisible(field, loss_->currentIndex() == static_cast<int>(Loss::Slue));
    const QString name = QDir(text(data_->path().string())).dirName().section('.', 0, 0) + '-' +
                         text(wordFor(static_cast<Loss>(loss_->currentIndex())));
    out_->suggestModel(data_->path().empty() ? "" : name);
    form_->setRowVisible(preprocessing_, !isTableName(data_->path()));
    emit changed();
}

void TrainForm::suggest(const StudySpec& open, bool isTable) {
    if (open.data.empty() || (!data_->path().empty() && data_->path() != given_.data)) return;
    given_ = open;
    data_->setPath(open.data);
    labels_->setPath(open.labels);
    model_->setPath(isTable || isOnnxFile(open.model) ? "" : open.model);
    if (!model_->path().empty() && open.isBackbone)
        architecture_->setCurrentIndex(1 + static_cast<int>(Architecture::Head));
    given_.data = data_->path();  // as the fields spell them
    given_.model = model_->path();
}

TrainingRequest TrainForm::request() const {
    if (data_->path().empty()) throw UsageError("choose the images or the table to train on");
    TrainingRequest request{.spec = {.data = data_->path(),
                                     .reference = validation_->path(),
                                     .labels = labels_->path(),
                                     .preprocessing = preprocessing_->preprocessing(),
                                     .device = given_.device,
                                     .seed = static_cast<std::uint64_t>(seed_->value())},
                            .options = {.loss = static_cast<Loss>(loss_->currentIndex()),
                                        .baseRate = static_cast<BaseRateStart>(baseRate_->currentIndex()),
                                        .priorWeight = 1.0 * priorWeight_->value(),
                                        .epochs = epochs_->value()},
                            .hasTwoFeatures = twoFeatures_->isChecked(),
                            .holdOut = heldOut_->value() / 100.0,
                            .testShare = heldOut_->value() / 100.0,
                            .weighsClasses = weighsClasses_->isChecked(),
                            .out = out_->path()};
    if (request.spec.data == given_.data) request.spec.table = given_.table;
    if (architecture_->currentIndex() > 0)
        request.architecture = static_cast<Architecture>(architecture_->currentIndex() - 1);
    if (request.architecture != Architecture::Head) return request;
    request.spec.model = model_->path();
    if (request.spec.model != given_.model) return request;
    request.spec.preprocessing = request.spec.preprocessing.orElse(given_.preprocessing);
    request.spec.modelOutput = given_.modelOutput;
    request.spec.trust = given_.trust;
    return request;
}

}  // namespace beliefscope::ui
