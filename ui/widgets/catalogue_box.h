#pragma once

#include "ui/style/words.h"
#include "ui/widgets/controls.h"

namespace beliefscope::ui {

/// Returns the tooltip of a method or a rule.
template <class Entry>
QString helpOf(const Entry& entry) {
    return tooltip(text(entry.description), text(entry.formula));
}

/// Adds a catalogue's entries to a combo box. Each item's data is its entry's name.
template <class Entry>
void listCatalogue(QComboBox& box, const std::vector<Entry>& catalogue, const QString& prefix = {}) {
    for (const Entry& entry : catalogue) {
        box.addItem(prefix + text(entry.title), text(entry.name));
        box.setItemData(box.count() - 1, helpOf(entry), Qt::ToolTipRole);
    }
}

inline std::string chosenName(const QComboBox& box) {
    return box.currentData().toString().toStdString();
}

inline void chooseName(QComboBox& box, const std::string& name) {
    box.setCurrentIndex(box.findData(text(name)));
}

/// Adds the playground's two losses to a combo box, in the order of the Loss enum.
inline void listLosses(QComboBox& box) {
    box.addItems({"Cross-entropy loss", "Contrastive-center loss"});
    box.setToolTip(
        tooltip("Trains the network again. Contrastive-center loss also pulls each class's features together, and away "
                "from the other classes.",
                "cross-entropy + ½ ‖f − c_y‖² / (Σ over j ≠ y of ‖f − cⱼ‖² + 1)"));
}

}  // namespace beliefscope::ui
