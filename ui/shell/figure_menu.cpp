#include "ui/shell/figure_menu.h"

#include <QApplication>
#include <QClipboard>
#include <QContextMenuEvent>
#include <QMenu>

#include "ui/plots/figure_file.h"
#include "ui/style/words.h"
#include "ui/views/save_dialogs.h"

namespace beliefscope::ui {

FigureMenu::FigureMenu(QWidget* window) : QObject(window), window_(window) {
    window->installEventFilter(this);
}

void FigureMenu::copy(QWidget& figure) {
    QApplication::clipboard()->setImage(imageOf(figure));
    emit announced("The picture is on the clipboard.");
}

void FigureMenu::save(QWidget& figure) {
    const auto file = askForFileToSave(window_, "Save picture", "figure.png", "Pictures (*.png *.pdf *.svg)");
    if (!file) return;
    if (!figure.isVisible()) return emit failed("The picture was not saved, since it is no longer shown.");
    try {
        saveFigure(figure, *file);
        emit announced("Saved " + text(file->string()));
    } catch (const std::runtime_error& error) {
        emit failed(error.what());
    }
}

/// A request for a context menu reaches the window from any widget that has no menu of its own.
bool FigureMenu::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() != QEvent::ContextMenu) return false;
    const auto* request = static_cast<QContextMenuEvent*>(event);
    QWidget* figure = figureAround(window_->childAt(request->pos()));
    if (figure == nullptr) return false;
    auto* menu = new QMenu(window_);
    menu->setObjectName("figureMenu");
    menu->setAttribute(Qt::WA_DeleteOnClose);
    menu->addAction("&Copy picture", figure, [this, figure] { copy(*figure); });
    menu->addAction("&Save picture as PNG, PDF or SVG…", figure, [this, figure] { save(*figure); });
    menu->popup(request->globalPos());
    return true;
}

}  // namespace beliefscope::ui
