#pragma once

#include <QFont>
#include <QString>
#include <optional>
#include <string>

#include "core/analysis/filter.h"

namespace beliefscope::ui {

inline QString text(const std::string& utf8) {
    return QString::fromStdString(utf8);
}

QStringList texts(const std::vector<std::string>& utf8);

/// With places to wrap at, for a long path or name that has no spaces.
QString breakable(QString words);

/// For a user's words on a button or in a menu.
inline QString withoutMnemonic(QString words) {
    return words.replace('&', "&&");
}

inline QString capitalised(const QString& words) {
    return words.left(1).toUpper() + words.mid(1);
}

/// With thousands separators.
QString count(std::size_t number);
QString subscript(std::size_t number);
/// "1 warning", "2 warnings"
QString counted(std::size_t number, const QString& noun);
QString percent(double share, int decimals = 1);
/// A dash where there is none.
QString figure(std::optional<double> value, int decimals = 3);

/// A wrapping tooltip from plain text: markup in a user's file or class name stays text.
QString tooltip(const QString& explanation, const QString& formula = {});

/// "cat, dog +3": as many of the classes as fit in `width`, and at least one.
QString classesThatFit(const std::vector<std::string>& classNames, std::span<const int> classes, const QFont& font,
                       double width);

/// "images", "points" or "samples"
QString samplesNoun(const Study& study);

struct Term {
    QString name;
    QString meaning;
    QString formula;
};

Term termFor(Group group);

}  // namespace beliefscope::ui
