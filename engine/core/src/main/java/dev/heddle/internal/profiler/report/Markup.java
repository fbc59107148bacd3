package dev.heddle.internal.profiler.report;

import dev.heddle.internal.text.Words;
import java.math.BigDecimal;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Writes HTML and SVG. Every text and attribute value is escaped here, so no caller can turn a name into markup.
 * Attributes are given as a name and a value in turn.
 */
final class Markup {
    private final StringBuilder html = new StringBuilder("<!doctype html>\n");
    private final Deque<String> unclosed = new ArrayDeque<>();

    Markup open(String tag, Object... attributes) {
        unclosed.push(tag);
        return single(tag, attributes);
    }

    Markup close() {
        html.append("</").append(unclosed.pop()).append('>');
        return this;
    }

    /** An element that has no end tag. */
    Markup single(String tag, Object... attributes) {
        html.append('<').append(tag).append('>');
        return with(attributes);
    }

    /** Adds attributes to the start tag that was written last, which nothing may have followed yet. */
    Markup with(Object... attributes) {
        html.setLength(html.length() - 1);
        for (int index = 0; index < attributes.length; index += 2) {
            Object value = attributes[index + 1];
            html.append(' ').append(attributes[index]).append("=\"");
            text(value instanceof Double number ? decimal(number, 1) : value.toString());
            html.append('"');
        }
        html.append('>');
        return this;
    }

    Markup element(String tag, String text, Object... attributes) {
        return open(tag, attributes).text(text).close();
    }

    Markup text(String text) {
        html.append(Words.plain(text)
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;"));
        return this;
    }

    /** The page's own style or script, which browsers read without escapes. */
    Markup source(String tag, String code) {
        open(tag);
        html.append(code);
        return close();
    }

    Markup div(String classes) {
        return open("div", "class", classes);
    }

    /** Opens a section and its heading, which stays open for whatever stands beside the title. */
    Markup section(String id, String title) {
        return open("section", "id", id).div("heading").element("h2", title);
    }

    Markup hint(String text) {
        return element("p", text, "class", "hint");
    }

    Markup note(String text) {
        return element("p", text, "class", "note");
    }

    Markup tile(String label, String figure) {
        return div("tile").element("small", label).element("strong", figure).close();
    }

    Markup meter(double fraction) {
        return open("span", "class", "meter")
                .element("i", "", "style", "width:" + percent(fraction))
                .close();
    }

    /** An entry of a legend: a swatch of some CSS classes, and what it stands for. */
    Markup key(String classes, String meaning) {
        return open("li").element("i", "", "class", classes).text(meaning).close();
    }

    /** A CSS percentage, fine enough for the deepest zoom. */
    static String percent(double fraction) {
        return decimal(100 * fraction, 5) + "%";
    }

    private static String decimal(double number, int places) {
        return BigDecimal.valueOf(Math.round(number * Math.pow(10, places)), places)
                .stripTrailingZeros()
                .toPlainString();
    }

    @Override
    public String toString() {
        return html.toString();
    }
}
