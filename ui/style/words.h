#pragma once

#include <QFont>
#include <QString>

#include "core/analysis/filter.h"
#include "core/base/text.h"

namespace beliefscope::ui {

inline QString text(const std::string& utf8) {
    return QString::fromStdString(utf8);
}

QStringList texts(const std::vector<std::string>& utf8);

/// Inserts invisible break points, so that a long path or name without spaces can wrap.
QString breakable(const QString& words);

/// Escapes & so that a user's text shows unchanged on a button or in a menu.
inline QString withoutMnemonic(QString words) {
    return words.replace('&', "&&");
}

inline QString capitalised(const QString& words) {
    return words.left(1).toUpper() + words.mid(1);
}

/// Formats a number with thousands separators.
QString count(std::size_t number);
QString subscript(std::size_t number);
/// Formats a count with its noun, as in "1 warning" or "2 warnings".
QString counted(std::size_t number, const QString& noun);
QString percent(double share, int decimals = 1);
/// Formats a number, or returns a dash if there is none.
QString formatNumber(std::optional<double> value, int decimals = 3);

/// Makes a wrapping tooltip from plain text. Markup in a user's file or class name is escaped.
QString tooltip(const QString& explanation, const QString& formula = {});

/// Lists as many classes as fit in `width`, and at least one, as in "cat, dog +3".
QString classesThatFit(const std::vector<std::string>& classNames, std::span<const int> classes, const QFont& font,
                       double width);

/// Names the answers of several classes within one group, as in "which dog?".
QString nameOfConfusedGroup(const Study& study, int group);
/// Returns the word for a study's samples: "images", "points" or "samples".
QString samplesNoun(const Study& study);

struct Term {
    QString name;
    QString meaning;
    QString formula;
};

Term termFor(Group group);

}  // namespace beliefscope::ui
