package dev.heddle.inspector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.inspector.Farm.Age;
import dev.heddle.inspector.Farm.Sheep;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/**
 * Each of the page's jobs, in headless Chromium. The property names the folder that has {@code chromium} and
 * {@code chromedriver}.
 */
@EnabledIfSystemProperty(named = "heddle.chromium", matches = ".+")
class BrowserTest {
    static ChromeDriver browser;

    Farm farm;
    Inspector inspector;

    @BeforeAll
    static void startBrowser() {
        Path folder = Path.of(System.getProperty("heddle.chromium"));
        ChromeOptions options = new ChromeOptions()
                .setBinary(folder.resolve("chromium").toFile())
                .addArguments(
                        "--headless",
                        "--window-size=1366,900",
                        "--disable-gpu",
                        "--disable-quic",
                        "--no-first-run",
                        "--disable-background-networking",
                        "--disable-component-update",
                        "--disable-sync",
                        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        browser = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(folder.resolve("chromedriver").toFile())
                        .build(),
                options);
    }

    @AfterAll
    static void stopBrowser() {
        browser.quit();
    }

    @BeforeEach
    void open() throws IOException {
        farm = new Farm(60).run();
        inspector = Inspector.builder(farm.app)
                .allowEditing()
                .timeTravel(Farm.RULES)
                .start();
        browser.get(inspector.address().toString());
        awaitText("#entities", "Entity(");
    }

    @AfterEach
    void close() {
        List<LogEntry> log = browser.manage().logs().get(LogType.BROWSER).getAll();
        browser.get("about:blank");
        inspector.close();
        farm.close();
        // Refusals are logged as failed loads.
        assertThat(log)
                .extracting(LogEntry::getMessage)
                .allMatch(message -> message.contains("Failed to load resource"));
    }

    /** Each try is a round trip to the browser, so this does not spin. */
    private static <T> T await(Callable<T> attempt) {
        for (long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(30); ; ) {
            try {
                return attempt.call();
            } catch (AssertionError | Exception notYet) {
                if (System.nanoTime() - deadline > 0) {
                    throw new AssertionError(notYet);
                }
            }
        }
    }

    private static WebElement find(String selector) {
        return await(() -> browser.findElement(By.cssSelector(selector)));
    }

    private static void awaitText(String selector, String... parts) {
        await(() -> assertThat(browser.findElement(By.cssSelector(selector)).getText())
                .contains(parts));
    }

    private static void awaitCount(String selector, int count) {
        await(() -> assertThat(browser.findElements(By.cssSelector(selector))).hasSize(count));
    }

    private static void press(CharSequence... keys) {
        new Actions(browser).sendKeys(keys).perform();
    }

    private static String field(String kind, String title) {
        return "." + kind + "[data-title='" + title + "']";
    }

    private static long ageOnPage() {
        return Long.parseLong(browser.findElement(By.xpath("//*[@id='entity']//details[summary='Age']/div/*[2]"))
                .getText());
    }

    private static long frameOnPage() {
        return Long.parseLong(find("#frame").getText().replaceAll("\\D", ""));
    }

    private void selectDolly() {
        find("[data-select='" + farm.dolly.bits() + "']").click();
        awaitText("#entity", "Sheep");
    }

    @Test
    void showsTablesStatesAndResourcesAndPagesThroughAFilter() {
        awaitText("aside", "62 entities", "Position, Sheep", "60", "Season", "SPRING", "Weather", "0.25");
        find("#filter").sendKeys("Sheep.weight >= 30");
        awaitText("#entities button", "Sheep30,");
        awaitCount("#entities button", 25);
        find("#next").click();
        awaitCount("#entities button", 5);
        find("#previous").click();
        awaitCount("#entities button", 25);
        find("#filter").sendKeys("x");
        awaitText("#filter-problem", "'30x' is not a number");
        find("#filter").sendKeys(Keys.chord(Keys.CONTROL, "a"), Keys.BACK_SPACE);
        find(".table").click();
        awaitCount("#entities button", 1);
    }

    @Test
    void aClickOnTheMapSelectsAnEntityWhoseLinksLeadOnAndWhoseTextStaysText() {
        awaitText("#map-note", "61 on the map");
        find("#map").click();
        awaitText("#entity", farm.dolly.toString(), Farm.MARKUP, "Children", "1 pointing here by Follows.leader");
        long age = ageOnPage();
        await(() -> assertThat(ageOnPage()).isGreaterThan(age));

        find("#entity [data-select='" + farm.lamb.bits() + "']").click();
        awaitText("#entity", "lamb", "Parent", "Asleep");
        assertThat(browser.findElements(By.tagName("img"))).isEmpty();
        assertThat(browser.getTitle()).isEqualTo("Heddle inspector");
    }

    @Test
    void showsTheScheduleAndTheReportAndSwitchesASystemOff() {
        find("[data-view=schedule]").click();
        awaitText("#schedule", "UPDATE", "shear <b>", "age: ", "Age", "Bytes per row");
        await(() ->
                assertThat(find("#schedule").getText()).containsPattern("age [\\d,]+ [\\d.]+ .s [\\d.]+ .s [\\d.]+"));
        find("[data-system=age]").click();
        await(() ->
                assertThat(farm.<Boolean>get(world -> world.isEnabled("age"))).isFalse());

        find("[data-view=report]").click();
        await(() -> {
            browser.switchTo().defaultContent().switchTo().frame(0);
            return assertThat(browser.findElements(By.cssSelector(".timeline, .graph .edge, .ranking")))
                    .hasSizeGreaterThan(2);
        });
        assertThat(find(".graph .edge").getDomAttribute("data-tip")).contains("Age");
        browser.switchTo().defaultContent();
    }

    @Test
    void pausesAndStepsByKeyboard() {
        selectDolly();
        press("p");
        awaitText("#state", "Paused after frame");
        long frame = Long.parseLong(find("#state").getText().replaceAll("\\D", ""));
        press("f");
        awaitText("#state", "Paused after frame " + (frame + 1));
        await(() -> assertThat(ageOnPage()).isEqualTo(frame + 1));
        String state = "";
        while (!state.contains("'age'")) {
            String before = find("#state").getText();
            press("s");
            state = await(() -> {
                String now = find("#state").getText();
                assertThat(now).isNotEqualTo(before).contains("in frame " + (frame + 2));
                return now;
            });
        }
        await(() -> assertThat(ageOnPage()).isEqualTo(frame + 2));
        assertThat(find(field("edit", "Shorn.frame")).getText()).isEqualTo(String.valueOf(frame + 1));
        press("p");
        awaitText("#state", "Live");
    }

    @Test
    void editsAFieldByKeyboardAndDespawns() {
        find("#filter").sendKeys("Age");
        awaitCount("#entities button", 1);
        while (!"entity".equals(browser.switchTo().activeElement().getDomAttribute("class"))) {
            press(Keys.TAB);
        }
        press(Keys.ENTER);
        find(field("edit", "Sheep.coat.length")).sendKeys(Keys.ENTER);
        press("-2", Keys.ENTER);
        awaitText("#dialog-problem", "no negative length");
        assertThat(farm.<Sheep>get(world -> world.get(farm.dolly, Sheep.class))
                        .coat()
                        .length())
                .isEqualTo(3);
        press(Keys.BACK_SPACE, Keys.BACK_SPACE, "8", Keys.ENTER);
        awaitText(field("edit", "Sheep.coat.length"), "8");

        find(field("why", "Sheep.coat.length")).click();
        awaitText("#dialog", "from 3 to 8", "inbox");
        press(Keys.ESCAPE);
        find("#despawn").click();
        find("#confirm").click();
        awaitText("#entity", "not alive");
        awaitText("#entity-count", "60 entities");
    }

    @Test
    void goesBackInTimeWhileTheAppRunsOnAndSaysWhatChangedAField() {
        selectDolly();
        await(() -> assertThat(find("#time").isEnabled()).isTrue());
        find("#time").sendKeys(Keys.HOME);
        awaitText("#state", "In the past");
        long first =
                Long.parseLong(find("#time-note").getText().split(" ", -1)[1].replace(",", ""));
        find("#time").sendKeys(Keys.RIGHT, Keys.RIGHT);
        await(() -> assertThat(List.of(frameOnPage(), ageOnPage())).containsOnly(first + 2));
        assertThat(farm.<Age>get(world -> world.get(farm.dolly, Age.class)).frames())
                .isGreaterThan(first + 2);
        assertThat(browser.findElements(By.cssSelector("#entity .edit"))).isEmpty();

        Map.of(
                        "Age.frames",
                        "in frame " + (first + 2) + ", by the system 'age'",
                        "Shorn.frame",
                        "They came from 'shear <b>'",
                        "Sheep.weight",
                        "Nothing has changed it")
                .forEach((title, answer) -> {
                    find(field("why", title)).click();
                    awaitText("#dialog", answer);
                    press(Keys.ESCAPE);
                });
        find("#present").click();
        awaitText("#state", "Live");
    }

    @Test
    void showsAFailedAppAndSaysWhenTheConnectionDrops() {
        farm.app.inbox().send(new Farm.Doom());
        awaitText("#alert", "The barn is on fire");
        awaitText("#state", "Failed");
        selectDolly();

        inspector.close();
        awaitText("#alert", "connection to the app has dropped");
    }

    @Test
    void hasADarkLookAndAsksForTheTokenWithoutOne() {
        String light = find("body").getCssValue("background-color");
        browser.executeCdpCommand(
                "Emulation.setEmulatedMedia",
                Map.of("features", List.of(Map.of("name", "prefers-color-scheme", "value", "dark"))));
        assertThat(find("body").getCssValue("background-color")).isNotEqualTo(light);

        browser.get(inspector.address().resolve("/").toString());
        awaitText("#alert", "token");
        assertThat(find("#entities").getText()).isEmpty();
    }
}
