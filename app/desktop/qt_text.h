#pragma once

#include <QRegularExpression>
#include <QStringList>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace spate {

inline QString to_qt(std::string_view text) { return QString::fromUtf8(QByteArrayView(text)); }
inline QString to_qt(const std::string& text) { return QString::fromStdString(text); }
inline QString to_qt(const std::filesystem::path& path) { return to_qt(path.string()); }
inline QStringList to_qt(const std::vector<std::string>& lines) {
  QStringList list;
  for (const std::string& line : lines) list << to_qt(line);
  return list;
}
inline std::filesystem::path to_path(const QString& text) { return text.toStdString(); }

/// A model's message without the keys that only a file's author needs: `dam.0 "Main": ...` becomes `Main:
/// ...`.
inline QString without_keys(const std::string& message) {
  return to_qt(message).replace(QRegularExpression(R"re(^(?:[^"]*: )?\w+\.\d+ "(.*?)": )re"), "\\1: ");
}

inline QString as_paragraphs(const std::vector<std::string>& messages) {
  QStringList paragraphs;
  for (const std::string& message : messages) paragraphs << without_keys(message);
  return paragraphs.join("\n\n");
}

/// Tooltips take anything like a tag for markup. This also lets a long one wrap.
inline QString plain_tooltip(const QString& text) { return "<p>" + text.toHtmlEscaped() + "</p>"; }
/// Menus and buttons take an ampersand for a shortcut.
inline QString plain_menu_text(QString text) { return text.replace("&", "&&"); }

}  // namespace spate
