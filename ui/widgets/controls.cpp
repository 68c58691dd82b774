#include "ui/widgets/controls.h"

#include <QCompleter>
#include <QFocusEvent>
#include <QFormLayout>
#include <QHeaderView>
#include <QLineEdit>
#include <QProgressBar>
#include <QStyle>
#include <QStyledItemDelegate>
#include <QTableView>
#include <QWheelEvent>

#include "ui/style/theme.h"
#include "ui/style/words.h"

namespace beliefscope::ui {
namespace {

/// Its text is there to be typed over, and comes back where the typing found nothing.
class SearchField : public QLineEdit {
public:
    explicit SearchField(QComboBox& box) : box_(box) {}

private:
    void focusInEvent(QFocusEvent* event) override {
        QLineEdit::focusInEvent(event);
        if (event->reason() == Qt::MouseFocusReason)
            QMetaObject::invokeMethod(this, &QLineEdit::selectAll, Qt::QueuedConnection);
    }

    void focusOutEvent(QFocusEvent* event) override {
        if (event->reason() != Qt::PopupFocusReason) setText(box_.itemText(box_.currentIndex()));
        QLineEdit::focusOutEvent(event);
    }

    QComboBox& box_;
};

class ScaledWidth : public QObject {
public:
    ScaledWidth(QWidget& widget, int pixels) : QObject(&widget), widget_(widget), pixels_(pixels) {
        widget.setFixedWidth(scaled(pixels));
        widget.installEventFilter(this);
    }

private:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override {
        if (event->type() == QEvent::StyleChange) widget_.setFixedWidth(scaled(pixels_));
        return false;
    }

    QWidget& widget_;
    int pixels_;
};

}  // namespace

void setRole(QWidget* widget, const char* role) {
    if (widget->property("role").toString() == role) return;
    widget->setProperty("role", role);
    // Frames and buttons paint their own ground, and would get it twice.
    if (!widget->inherits("QFrame") && !widget->inherits("QAbstractButton"))
        widget->setAttribute(Qt::WA_StyledBackground);
    if (!widget->testAttribute(Qt::WA_WState_Polished)) return;
    widget->style()->unpolish(widget);
    widget->style()->polish(widget);
}

void setHelp(QWidget* widget, const QString& help) {
    widget->setToolTip(tooltip(help));
}

QLabel* makeLabel(const QString& text, const char* role) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    setRole(label, role);
    return label;
}

QLabel* makeParagraph(const QString& text, const char* role) {
    QLabel* label = makeLabel(text, role);
    label->setWordWrap(true);
    label->setMinimumWidth(1);
    return label;
}

QPushButton* makeButton(const QString& text, const QString& name, const char* role) {
    auto* button = named(new QPushButton(text), name);
    button->setAutoDefault(false);
    button->setFocusPolicy(Qt::TabFocus);
    setRole(button, role);
    return button;
}

QPushButton* makeIconButton(const QString& icon, const QString& name, const QString& title, const QString& help) {
    QPushButton* button = makeButton({}, name, "icon");
    button->setIcon(QIcon(":/icons/" + icon + ".svg"));
    button->setIconSize({16, 16});
    button->setAccessibleName(title);
    button->setFocusPolicy(Qt::TabFocus);
    setHelp(button, (title + '\n' + help).trimmed());
    return button;
}

QPushButton* checkable(QPushButton* button) {
    button->setCheckable(true);
    return button;
}

QComboBox* makeComboBox(const QString& name, const QString& title) {
    /// A wheel that is scrolling a pane must not change the choices that pass under it. The list is as wide as its
    /// items.
    class SteadyComboBox : public QComboBox {
        void wheelEvent(QWheelEvent* event) override { event->ignore(); }
        void keyPressEvent(QKeyEvent* event) override {
            // In a box that is typed in, an arrow key would otherwise choose an item unseen.
            if (isEditable() &&
                QList<int>{Qt::Key_Up, Qt::Key_Down, Qt::Key_PageUp, Qt::Key_PageDown}.contains(event->key()))
                return showPopup();
            QComboBox::keyPressEvent(event);
        }
        void showPopup() override {
            view()->setMinimumWidth(std::clamp(view()->sizeHintForColumn(0) + 20, view()->minimumWidth(), 480));
            QComboBox::showPopup();
        }
    };
    QComboBox* box = new SteadyComboBox;
    named(box, name, title);
    box->setItemDelegate(new QStyledItemDelegate(box));  // the default one ignores the style sheet
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(6);
    box->setMaxVisibleItems(16);
    return box;
}

void setScaledWidth(QWidget& widget, int pixels) {
    new ScaledWidth(widget, pixels);  // owned by the widget
}

void makeSearchable(QComboBox& box) {
    box.setLineEdit(new SearchField(box));
    box.lineEdit()->setAcceptDrops(false);
    box.setInsertPolicy(QComboBox::NoInsert);
    box.completer()->setCompletionMode(QCompleter::PopupCompletion);
    box.completer()->setFilterMode(Qt::MatchContains);
    for (QAbstractItemView* list : {box.view(), box.completer()->popup()}) list->setMinimumWidth(220);
    QObject::connect(box.lineEdit(), &QLineEdit::returnPressed, &box, [&box] {
        const QString typed = box.lineEdit()->text();
        if (typed.isEmpty() || box.findText(typed, Qt::MatchFixedString) >= 0)
            return;  // the box takes a whole name itself
        const int starting = box.findText(typed, Qt::MatchStartsWith);
        const int item = starting >= 0 ? starting : box.findText(typed, Qt::MatchContains);
        if (item < 0) return;
        box.setCurrentIndex(item);
        emit box.activated(item);
    });
    QObject::connect(&box, &QComboBox::currentIndexChanged, &box, [&box] { box.lineEdit()->setCursorPosition(0); });
}

void styleAsList(QTableView& table) {
    constexpr int kRowHeight = 24;
    table.setEditTriggers(QAbstractItemView::NoEditTriggers);
    table.setSelectionBehavior(QAbstractItemView::SelectRows);
    table.setSelectionMode(QAbstractItemView::SingleSelection);
    table.setTabKeyNavigation(false);
    table.setShowGrid(false);
    table.setWordWrap(false);
    table.verticalHeader()->hide();
    table.verticalHeader()->setMinimumSectionSize(kRowHeight);
    table.verticalHeader()->setDefaultSectionSize(kRowHeight);
    table.horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    table.horizontalHeader()->setSectionsClickable(false);
    table.horizontalHeader()->setHighlightSections(false);
}

void showProgress(QProgressBar& bar, bool isBusy, const Progress& progress) {
    bar.setVisible(isBusy);
    bar.setUpdatesEnabled(false);
    bar.setRange(0, static_cast<int>(progress.total));
    bar.setValue(static_cast<int>(progress.done));
    bar.setUpdatesEnabled(true);
}

void addFormRow(QFormLayout& form, const QString& title, const QString& help, QWidget* field) {
    QLabel* label = makeLabel(title);
    label->setToolTip(tooltip(help));
    label->setBuddy(field);
    label->setFixedHeight(28);
    form.addRow(label, field);
}

QScrollArea* scrollingPane(QWidget* content, int leastWidth) {
    auto* pane = new QScrollArea;
    setRole(pane, "pane");
    setRole(content, "pane");
    pane->setWidget(content);
    pane->setWidgetResizable(true);
    pane->setFrameShape(QFrame::NoFrame);
    pane->setFocusPolicy(Qt::NoFocus);
    pane->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    pane->setMinimumWidth(leastWidth);
    return pane;
}

void addAll(QLayout* layout, std::initializer_list<QWidget*> widgets) {
    for (QWidget* widget : widgets) {
        if (widget == nullptr) {
            qobject_cast<QBoxLayout*>(layout)->addStretch();
        } else {
            layout->addWidget(widget);
        }
    }
}

QVBoxLayout* column(QWidget* owner, int margin, int spacing, std::initializer_list<QWidget*> widgets) {
    auto* layout = new QVBoxLayout(owner);
    layout->setContentsMargins(margin, margin, margin, margin);
    layout->setSpacing(spacing);
    addAll(layout, widgets);
    return layout;
}

QHBoxLayout* row(std::initializer_list<QWidget*> items, int spacing) {
    auto* layout = new QHBoxLayout;
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(spacing);
    addAll(layout, items);
    return layout;
}

}  // namespace beliefscope::ui
