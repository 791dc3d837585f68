package org.limen.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.limen.testkit.needs.Need;
import org.limen.testkit.needs.Needs;

/** Works the pages of {@code run} and {@code draw} in a real browser, with the mouse and the keys. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Needs(Need.CHROMIUM)
class PagesIT {
    private static final String LEFT_ARROW = "\uE012";
    private static final String END = "\uE010";
    private static final List<String> ODD = List.of("<script>", "a&b", "\"q\"", "back\\slash", "größe", "__proto__");

    private Distribution user;
    private Browser browser;

    @BeforeAll
    void writeThePages(@TempDir Path folder) throws IOException, InterruptedException {
        user = new Distribution(folder);
        browser = Browser.start(user);
        user.write("adder.lim", "input a b c\noutput sum\ncarry = a + b + c >= 2\nsum = a + b + c - 2*carry >= 1\n");
        user.write("odd.lim", "name <!--<script>\n`</script>` = `" + String.join("` | `", ODD) + "`\n");
        user.script("""
                        run adder.lim --all -o run.html
                        draw adder.lim -o net.html
                        run --expr 'y = stellate(x)' --set x=0.5 --until 4 --swap 2:clocked -o analog.html
                        run --expr 'stored q = !q' --init q=0 --until 100000 -o long.html
                        run odd.lim --random 4 -o odd-run.html
                        draw odd.lim -o odd-net.html
                        draw --expr 'stored q = !x' -o still.html
                        """).succeeded();
    }

    @AfterEach
    void theConsoleIsEmptyAndNothingWasFetched() throws IOException, InterruptedException {
        if (browser != null) {
            assertThat(browser.console()).isEmpty();
            assertThat(browser.evaluate("performance.getEntriesByType('resource').length")
                            .getAsInt())
                    .isZero();
        }
    }

    @AfterAll
    void closeTheBrowser() {
        if (browser != null) {
            browser.close();
        }
    }

    private void open(String page) throws IOException, InterruptedException {
        browser.open(user.folder().resolve(page));
    }

    private static String lamp(String name) {
        return ".lamp[data-name=" + name + "]";
    }

    /** The names of the symbols that are not white. */
    private String lit() throws IOException, InterruptedException {
        return browser.evaluate("""
                        [...new Set([...document.querySelectorAll('.lamp')]
                            .filter(lamp => getComputedStyle(lamp).fill !== 'rgb(255, 255, 255)')
                            .map(lamp => lamp.dataset.name))].sort().join(' ')""").getAsString();
    }

    @Test
    void steppingLightsEveryUnitWatchedOrNot() throws IOException, InterruptedException {
        open("run.html");
        assertThat(lit()).isEmpty();
        browser.click("#step");
        assertThat(lit()).isEqualTo("c sum");
        browser.click("#step");
        browser.click("#step");
        assertThat(browser.texts("#time")).containsExactly("t = 3");
        assertThat(lit()).isEqualTo("b c carry");
        assertThat(browser.texts("#names output")).containsExactly("0", "1", "1", "0");
        browser.press(LEFT_ARROW);
        assertThat(lit()).isEqualTo("b sum");
    }

    @Test
    void theSliderAndTheWaveformsCanBeDragged() throws IOException, InterruptedException {
        open("run.html");
        int half = browser.evaluate("document.getElementById('slider').clientWidth >> 1")
                .getAsInt();
        browser.drag("#slider", 8 - half, half);
        assertThat(lit()).isEqualTo("a b c carry sum");
        browser.drag("#waves", 200, 10);
        assertThat(browser.texts("#time")).containsExactly("t = 4");
        assertThat(lit()).isEqualTo("a sum");
    }

    @Test
    void playRunsToTheEndAndStops() throws IOException, InterruptedException {
        open("analog.html");
        browser.click("#play");
        browser.evaluate(
                "new Promise(done => setInterval(() => document.getElementById('step').disabled && done(1), 20))");
        assertThat(browser.texts("#time, #play")).containsExactly("Play", "t = 4");
    }

    @Test
    void aClickOnAUnitAddsItsWaveform() throws IOException, InterruptedException {
        open("run.html");
        browser.click(lamp("carry"));
        assertThat(browser.texts("#names span")).containsExactly("carry", "a", "b", "c", "sum");
    }

    @Test
    void analogValuesAndSwapsAreShown() throws IOException, InterruptedException {
        open("analog.html");
        browser.click("#step");
        assertThat(browser.texts("#readings text")).contains("0.316");
        assertThat(browser.texts("#scheduler, .swap")).containsExactly("ode", "→ clocked");
        browser.press(END);
        assertThat(browser.texts("#scheduler")).containsExactly("clocked");
    }

    @Test
    void aLongRunSaysWhereItStops() throws IOException, InterruptedException {
        open("long.html");
        browser.press(END);
        assertThat(browser.texts("#time")).containsExactly("t = 49999");
        assertThat(browser.texts("#remarks").get(0)).contains("first 50,000 of 100,001 rows");
    }

    @Test
    void clickingInputsLooksTheirRowUp() throws IOException, InterruptedException {
        open("net.html");
        browser.click(lamp("a"));
        assertThat(lit()).isEqualTo("a sum");
        browser.click("#switches button:last-child");
        assertThat(lit()).isEqualTo("a c carry");
        browser.click(lamp("a"));
        assertThat(browser.texts("#switches button")).containsExactly("a = 0", "b = 0", "c = 1");
    }

    @Test
    void aPageWithoutSwitchesStillZooms() throws IOException, InterruptedException {
        open("still.html");
        String width = "document.getElementById('plate').clientWidth";
        browser.click("#fit");
        int fitted = browser.evaluate(width).getAsInt();
        browser.click("#larger");
        assertThat(browser.evaluate(width).getAsInt()).isGreaterThan(fitted);
    }

    @Test
    void oddNamesAppearAsThatText() throws IOException, InterruptedException {
        open("odd-run.html");
        assertThat(browser.texts("#names span")).containsAll(ODD).contains("</script>");
        assertThat(browser.texts("#plate svg text")).containsAll(ODD);
        assertThat(browser.texts("h1")).containsExactly("<!--<script>");
        open("odd-net.html");
        assertThat(browser.texts("#switches button"))
                .containsAll(ODD.stream().map(name -> name + " = 0").toList());
    }
}
