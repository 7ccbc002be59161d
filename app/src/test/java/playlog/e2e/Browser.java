package playlog.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.security.auth.module.UnixSystem;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.awaitility.core.ThrowingRunnable;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** A headless Chromium, used by keyboard alone. */
final class Browser implements AutoCloseable {
    private final ChromeDriver driver;

    /** Naming both programs keeps Selenium from downloading its own. */
    Browser() {
        var options = new ChromeOptions()
                .setBinary(Installed.program("chromium", "chromium-browser", "google-chrome")
                        .toFile())
                .addArguments(
                        "--headless",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--window-size=1200,900",
                        "--user-data-dir=" + Scratch.folder("chromium"));
        if (new UnixSystem().getUid() == 0) {
            options.addArguments("--no-sandbox");
        }
        var service = new ChromeDriverService.Builder()
                .usingDriverExecutable(Installed.program("chromedriver").toFile());
        driver = new ChromeDriver(service.build(), options);
    }

    void open(String url) {
        driver.get(url);
    }

    void follow(String linkText) {
        eventually(() -> driver.findElement(By.linkText(linkText)).sendKeys(Keys.ENTER));
    }

    void press(String selector) {
        eventually(() -> driver.findElement(By.cssSelector(selector)).sendKeys(Keys.ENTER));
    }

    void submit(String inputName, String text) {
        eventually(() -> {
            WebElement input = driver.findElement(By.name(inputName));
            input.clear();
            input.sendKeys(text, Keys.ENTER);
        });
    }

    /** Waits until the elements that match hold exactly these texts. */
    void sees(String selector, String... texts) {
        eventually(() -> assertThat(
                        run("return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)", selector))
                .as(() -> selector + " in:\n" + run("return document.body.innerText"))
                .isEqualTo(List.of(texts)));
    }

    Object run(String script, Object... arguments) {
        return driver.executeScript(script, arguments);
    }

    /** Makes the page's window that of a small phone, which is narrower than a real window can be. */
    void shrinkToPhone() {
        driver.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", 360, "height", 740, "deviceScaleFactor", 1, "mobile", false));
    }

    /** Script errors and breaches of the content security policy since the last call. */
    List<String> errors() {
        return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
                .map(LogEntry::getMessage)
                .filter(message -> !message.contains("the server responded with a status of 4"))
                .toList();
    }

    @Override
    public void close() {
        driver.quit();
    }

    private static void eventually(ThrowingRunnable step) {
        await().atMost(Duration.ofSeconds(30))
                .pollDelay(Duration.ZERO)
                .ignoreExceptionsInstanceOf(WebDriverException.class)
                .untilAsserted(step);
    }
}
