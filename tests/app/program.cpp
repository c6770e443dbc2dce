#include "tests/app/program.h"

#include <QProcess>

#include "core/io/scene_file.h"

namespace sway::test {

Outcome runProgram(const std::vector<std::string>& arguments,
                   const std::map<std::string, std::string>& environment) {
    QProcessEnvironment variables = QProcessEnvironment::systemEnvironment();
    variables.remove("DISPLAY");
    variables.remove("WAYLAND_DISPLAY");
    for (const auto& [name, value] : environment) {
        variables.insert(QString::fromStdString(name), QString::fromStdString(value));
    }
    QStringList list;
    for (const std::string& argument : arguments) {
        list << QString::fromStdString(argument);
    }
    QProcess process;
    process.setProcessEnvironment(variables);
    process.start(SWAYLAB_PROGRAM, list);
    const bool exited = process.waitForFinished(200'000) && process.exitStatus() == QProcess::NormalExit;
    return {exited ? process.exitCode() : -1, process.readAllStandardOutput().toStdString(),
            process.readAllStandardError().toStdString()};
}

std::string exported(const Scratch& scratch, const Scene& scene, const std::string& name,
                     std::vector<std::string> arguments) {
    saveScene(scene, scratch.path("scene.json"));
    arguments.insert(arguments.begin(), {"export", scratch.path("scene.json"), "-o", scratch.path(name)});
    const Outcome outcome = runProgram(arguments);
    EXPECT_EQ(outcome.status, 0) << outcome.errors;
    return scratch.path(name);
}

std::string readPdf(const std::string& tool, const std::string& path) {
    QProcess reader;
    reader.start(
        QString::fromStdString(SWAYLAB_TEST_TOOLS "/bin/" + tool),
        QStringList{QString::fromStdString(path)} + (tool == "pdftotext" ? QStringList{"-"} : QStringList{}));
    EXPECT_TRUE(reader.waitForFinished(200'000)) << tool;
    EXPECT_EQ(reader.readAllStandardError().toStdString(), "");
    return reader.readAllStandardOutput().toStdString();
}

std::vector<std::string> decodeVideo(const std::string& path) {
    QProcess ffmpeg;
    ffmpeg.start(SWAYLAB_FFMPEG, {"-i", "file:" + QString::fromStdString(path), "-f", "yuv4mpegpipe",
                                  "-pix_fmt", "gray", "-"});
    ffmpeg.waitForFinished(200'000);
    // "YUV4MPEG2 W320 H180 …", then "FRAME" and the pixels, again and again.
    const QString header = ffmpeg.readLine();
    const qint64 pixels =
        header.section(' ', 1, 1).mid(1).toLongLong() * header.section(' ', 2, 2).mid(1).toLongLong();
    std::vector<std::string> frames;
    while (ffmpeg.readLine().startsWith("FRAME")) {
        frames.push_back(ffmpeg.read(pixels).toStdString());
    }
    return frames;
}

}  // namespace sway::test
