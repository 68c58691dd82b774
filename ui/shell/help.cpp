#include "ui/shell/help.h"

#include <QApplication>
#include <QDialog>
#include <QFile>
#include <QMessageBox>
#include <QTextBlock>
#include <QTextBrowser>

#include "ui/widgets/controls.h"

namespace beliefscope::ui {

void showGuide(QWidget* parent) {
    QFile guide(":/guide.md");
    guide.open(QIODevice::ReadOnly);
    auto* browser = new QTextBrowser;
    browser->setFrameShape(QFrame::NoFrame);
    browser->setMarkdown(QString::fromUtf8(guide.readAll()));
    browser->document()->setDocumentMargin(20);
    for (QTextBlock block = browser->document()->begin(); block.isValid(); block = block.next()) {
        QTextBlockFormat format = block.blockFormat();
        format.setTopMargin(format.headingLevel() > 0 ? 20 : 5);
        format.setLineHeight(115, QTextBlockFormat::ProportionalHeight);
        QTextCursor(block).setBlockFormat(format);
    }

    auto* dialog = new QDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle("How to read BeliefScope");
    dialog->resize(680, 620);
    QPushButton* close = makeButton("Close", "closeGuide");
    onClick(close, dialog, &QDialog::accept);
    QVBoxLayout* layout = column(dialog, 12, 10, {browser});
    layout->addLayout(row({nullptr, close}));
    dialog->show();
}

void showAbout(QWidget* parent) {
    QMessageBox::about(
        parent, "About BeliefScope",
        "<h3>BeliefScope " + QApplication::applicationVersion() +
            "</h3><p>Shows what an image classifier is unsure of, and why.</p>"
            "<p>PCMO and PCBS are from Jiarui Xie's 2022 thesis. The fashion demo uses Zalando Research's "
            "Fashion-MNIST (MIT licence). The irises are Edgar Anderson's, as published by R. A. Fisher.</p>"
            "<p>Free software under the GNU GPL, version 3 or later, with no warranty.</p>");
}

}  // namespace beliefscope::ui
