package dev.heddle.internal.profiler.report;

import dev.heddle.internal.profiler.analysis.Measurements;
import dev.heddle.internal.text.Words;

/** What went through the inbox, and what its drains cost. */
final class InboxSection {
    private InboxSection() {}

    static void write(Markup page, Measurements measured) {
        Measurements.InboxCounts inbox = measured.inbox();
        page.open("section", "id", "inbox").element("h2", "Inbox").open("div", "class", "tiles");
        OverviewSection.writeTile(page, "Sends delivered", Words.number(inbox.delivered()));
        OverviewSection.writeTile(page, "Most waiting at a drain", Words.number(inbox.maxDepth()));
        OverviewSection.writeTile(page, "Sends refused", Words.number(inbox.refusals()));
        OverviewSection.writeTile(
                page, "Median drain", Words.time(measured.drains().p50()));
        OverviewSection.writeTile(
                page, "Slowest drain", Words.time(measured.drains().max()));
        page.close().close();
    }
}
