#include "tests/app/browser.h"

#include <QNetworkProxy>
#include <QNetworkReply>
#include <QTest>

#include "core/base/text.h"

namespace sway::test {
Browser::Browser() {
    QProcessEnvironment variables = QProcessEnvironment::systemEnvironment();
    variables.insert("LD_LIBRARY_PATH", SWAYLAB_TEST_TOOLS "/lib");
    driver_.setProcessEnvironment(variables);
    driver_.start(SWAYLAB_TEST_TOOLS "/bin/geckodriver", {"--port", "0", "--websocket-port", "0"});
    if (!QTest::qWaitFor([&] { return driver_.canReadLine() || driver_.state() == QProcess::NotRunning; },
                         60'000) ||
        !driver_.canReadLine()) {
        throw std::runtime_error("geckodriver did not start; ./run-tests installs it.");
    }
    // It says "Listening on 127.0.0.1:PORT".
    address_ = "http://" + QString(driver_.readLine()).trimmed().section(' ', -1).toStdString() + "/session";
    network_.setProxy(QNetworkProxy::NoProxy);
    const Json firefox{{"binary", SWAYLAB_TEST_TOOLS "/bin/FirefoxApp/firefox"},
                       {"args", {"-headless"}},
                       {"prefs", {{"webgl.force-enabled", true}}}};
    const Json session =
        send("POST", "", {{"capabilities", {{"alwaysMatch", {{"moz:firefoxOptions", firefox}}}}}});
    address_ += "/" + session.at("sessionId").get<std::string>();
    resize({1000, 700});
}

Browser::~Browser() {
    const QNetworkReply* reply = network_.deleteResource(QNetworkRequest(QString::fromStdString(address_)));
    (void)QTest::qWaitFor([&] { return reply->isFinished(); }, 60'000);
    driver_.kill();
    driver_.waitForFinished();
}

Json Browser::send(const QByteArray& verb, const std::string& command, const Json& body) {
    QNetworkRequest request(QString::fromStdString(address_ + command));
    request.setHeader(QNetworkRequest::ContentTypeHeader, "application/json");
    const std::unique_ptr<QNetworkReply> reply(network_.sendCustomRequest(
        request, verb, verb == "POST" ? QByteArray::fromStdString(body.dump()) : ""));
    if (!QTest::qWaitFor([&] { return reply->isFinished(); }, 120'000) ||
        reply->error() != QNetworkReply::NoError) {
        throw std::runtime_error(formatted("{} failed: {} {}", command, reply->readAll().toStdString(),
                                           driver_.readAllStandardError().toStdString()));
    }
    return Json::parse(reply->readAll().toStdString()).at("value");
}

Json Browser::run(const std::string& script) {
    return send("POST", "/execute/sync", {{"script", script}, {"args", Json::array()}});
}

void Browser::awaitFrames() {
    run("return new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))");
}

void Browser::open(const std::string& path) {
    send("POST", "/url",
         {{"url", QUrl::fromLocalFile(QString::fromStdString(path)).toEncoded().toStdString()}});
    const auto hasLoaded = [&] { return !textOf("status").starts_with("Loading"); };
    if (!QTest::qWaitFor(hasLoaded, 60'000) || !run("return Boolean(window.swaylab)").get<bool>()) {
        throw std::runtime_error("the page does not play: " +
                                 run("return document.getElementById('status').textContent").dump());
    }
}

std::string Browser::elementAt(const std::string& selector) {
    return "/element/" + send("POST", "/element", {{"using", "css selector"}, {"value", selector}})
                             .front()
                             .get<std::string>();
}

void Browser::click(const std::string& id) {
    send("POST", elementAt("#" + id) + "/click");
}

void Browser::chooseOption(const std::string& id, int index) {
    click(formatted("{} > option:nth-child({})", id, index + 1));
}

void Browser::pressArrow(const std::string& id, int count) {
    const QString keys(std::abs(count), QChar(count < 0 ? u'\ue012' : u'\ue014'));
    run(formatted("document.getElementById('{}').focus()", id));
    Json presses = Json::array();
    for (const QChar key : keys) {
        presses.push_back({{"type", "keyDown"}, {"value", QString(key).toStdString()}});
        presses.push_back({{"type", "keyUp"}, {"value", QString(key).toStdString()}});
    }
    send("POST", "/actions", {{"actions", {{{"type", "key"}, {"id", "keys"}, {"actions", presses}}}}});
}

void Browser::drag(const std::string& kind, const QPoint& from, const QPoint& to) {
    const auto moveTo = [](const QPoint& at) {
        return Json{{"type", "pointerMove"}, {"x", at.x()}, {"y", at.y()}};
    };
    const Json moves{
        moveTo(from), {{"type", "pointerDown"}, {"button", 0}}, moveTo((from + to) / 2), moveTo(to)};
    send("POST", "/actions",
         {{"actions",
           {{{"type", "pointer"},
             {"id", kind},
             {"parameters", {{"pointerType", kind}}},
             {"actions", moves}}}}});
    awaitFrames();
}

void Browser::lift() {
    send("DELETE", "/actions");
}

void Browser::resize(const QSize& size) {
    send("POST", "/window/rect", {{"width", size.width()}, {"height", size.height()}});
}

std::string Browser::textOf(const std::string& id) {
    awaitFrames();
    return send("GET", elementAt("#" + id) + "/text");
}

QImage Browser::screenshot() {
    awaitFrames();
    return QImage::fromData(
        QByteArray::fromBase64(QByteArray::fromStdString(send("GET", "/screenshot").get<std::string>())));
}
}  // namespace sway::test
