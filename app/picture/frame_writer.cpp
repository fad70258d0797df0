#include "app/picture/frame_writer.h"

#include <fmt/core.h>
#include <unistd.h>

#include <QBuffer>
#include <QFileInfo>
#include <QProcess>
#include <QRegularExpression>
#include <QStandardPaths>
#include <algorithm>

#include "solver/core/error.h"

namespace spate {
namespace {

constexpr std::size_t most_waiting_frames = 4;
constexpr int png_quality = 70;  // Qt's scale; zlib level 2 or 3, several times faster than its default

QString find_ffmpeg() {
  QString program = QStandardPaths::findExecutable("ffmpeg");
  if (!program.isEmpty()) return program;
  throw InputError(
      "an MP4 film needs the ffmpeg program; install it (sudo apt install ffmpeg), or export PNG frames to a "
      "folder");
}

/// The name follows "file:", so ffmpeg can take it for neither an option nor an address.
QStringList ffmpeg_arguments(const std::filesystem::path& file, QSize size, int frames_per_second) {
  const std::string options = fmt::format(
      "-loglevel error -xerror -f rawvideo -pixel_format rgb0 -video_size {}x{} -framerate {} -i pipe:0 "
      "-vf scale=out_color_matrix=bt709 -pix_fmt yuv420p -colorspace bt709 -color_primaries bt709 "
      "-color_trc iec61966-2-1 -crf 18 -movflags +faststart -f mp4",
      size.width(), size.height(), frames_per_second);
  return QString::fromStdString(options).split(' ') << "file:" + QFileInfo(file).absoluteFilePath();
}

}  // namespace

bool is_mp4(const std::filesystem::path& output) { return QFileInfo(output).suffix().toLower() == "mp4"; }

std::vector<std::filesystem::path> frames_in(const std::filesystem::path& folder) {
  static const QRegularExpression frame_name(R"(^frame_\d{5}\.png$)");
  std::vector<std::filesystem::path> names;
  std::error_code no_folder;
  for (const auto& entry : std::filesystem::directory_iterator(folder, no_folder)) {
    if (frame_name.match(entry.path().filename().c_str()).hasMatch())
      names.push_back(entry.path().filename());
  }
  return names;
}

template <class Encode>
void FrameWriter::start_encoder(const Encode& encode) {
  encoders_.push_back(std::async(std::launch::async, [this, encode] {
    try {
      encode();
    } catch (...) {
      close(true);
      throw;
    }
  }));
}

FrameWriter::FrameWriter(const std::filesystem::path& output, QSize size, int frames_per_second)
    : output_(output), stage_(is_mp4(output) ? std::filesystem::absolute(output).parent_path() : output) {
  if (is_mp4(output)) {
    start_encoder([=, this, ffmpeg = find_ffmpeg()] { write_mp4(ffmpeg, size, frames_per_second); });
    return;
  }
  const unsigned threads = std::clamp(std::thread::hardware_concurrency() / 2, 1u, 8u);
  for (unsigned k = 0; k < threads; ++k) start_encoder([this] { write_pngs(); });
}

FrameWriter::~FrameWriter() { close(true); }

void FrameWriter::add(QImage frame) {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return closed_ || waiting_.size() < most_waiting_frames; });
  if (closed_) {  // by an encoder that failed, whose error this rethrows
    lock.unlock();
    for (std::future<void>& encoder : encoders_) encoder.get();
    return;
  }
  waiting_.push_back({added_++, std::move(frame)});
  changed_.notify_all();
}

void FrameWriter::finish() {
  close(false);
  for (std::future<void>& encoder : encoders_) encoder.get();
  stage_.commit(frames_in(output_));
}

void FrameWriter::close(bool abandon) {
  const std::scoped_lock lock(mutex_);
  closed_ = true;
  if (abandon) abandoned_ = true;
  changed_.notify_all();
}

std::optional<FrameWriter::Numbered> FrameWriter::next_frame() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return closed_ || !waiting_.empty(); });
  if (abandoned_ || waiting_.empty()) return std::nullopt;
  Numbered frame = std::move(waiting_.front());
  waiting_.pop_front();
  changed_.notify_all();
  return frame;
}

void FrameWriter::write_pngs() {
  while (const std::optional<Numbered> frame = next_frame()) {
    QBuffer png;
    if (!frame->image.save(&png, "PNG", png_quality)) throw std::bad_alloc();
    QFile file(stage_ / fmt::format("frame_{:05}.png", frame->number));
    if (file.open(QIODevice::WriteOnly) && file.write(png.data()) == png.size() && file.flush()) continue;
    throw std::runtime_error(
        fmt::format("{}: frame {} cannot be written ({}); free some space or choose another folder",
                    output_.string(), frame->number, file.errorString().toStdString()));
  }
}

void FrameWriter::write_mp4(const QString& ffmpeg, QSize size, int frames_per_second) {
  QProcess process;
  process.setChildProcessModifier([] { setpgid(0, 0); });  // Ctrl-C is for us to handle
  process.start(ffmpeg, ffmpeg_arguments(stage_ / output_.filename(), size, frames_per_second));
  bool fed = process.waitForStarted();
  while (fed) {
    const std::optional<Numbered> frame = next_frame();
    if (!frame) break;
    process.write(reinterpret_cast<const char*>(frame->image.constBits()), frame->image.sizeInBytes());
    while (fed && process.bytesToWrite() > 0) fed = process.waitForBytesWritten(-1);
  }
  if (abandoned_) process.kill();
  process.closeWriteChannel();
  process.waitForFinished(-1);

  // It reports only errors, and some versions exit with 0 after one in the file's last bytes.
  const QByteArray complaint = process.readAllStandardError().trimmed().split('\n').front();
  const bool ended_well = process.exitStatus() == QProcess::NormalExit && process.exitCode() == 0;
  if (abandoned_ || (fed && ended_well && complaint.isEmpty())) return;
  throw std::runtime_error(
      fmt::format("{}: ffmpeg failed ({}); check that the disk has room, or export PNG frames",
                  output_.string(), complaint.isEmpty() ? "it stopped early" : complaint.constData()));
}

}  // namespace spate
