package org.vaultwright.codegen.vault.define;

import org.vaultwright.core.model.value.Moment;

/**
 * The point in a table's life at which a setting began. Rows that were written up to then knew nothing of it.
 *
 * @param run the last run before it
 * @param loadDate the newest load date that had been read by then
 */
public record ChangePoint(long run, Moment loadDate) {

    static ChangePoint parse(String text) {
        String[] parts = text.split(" ", 2);
        return new ChangePoint(Long.parseLong(parts[0]), Moment.parse(parts[1]).orElseThrow());
    }

    @Override
    public String toString() {
        return run + " " + loadDate.inFull();
    }
}
