package org.vaultwright.codegen.vault.staging;

import java.util.List;
import java.util.stream.Stream;
import org.vaultwright.codegen.plan.CanonicalSettings;
import org.vaultwright.codegen.plan.LoadMetadata;
import org.vaultwright.core.model.Source;
import org.vaultwright.core.model.TableOptions;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.resolved.Feed;
import org.vaultwright.core.resolved.HubOrLink;
import org.vaultwright.core.resolved.LoadedColumn;
import org.vaultwright.core.resolved.ResolvedSource;
import org.vaultwright.core.resolved.SatelliteTable;
import org.vaultwright.core.resolved.SnapshotTable;
import org.vaultwright.core.resolved.VaultTable;

/** A fingerprint of all that says how a table reads a source. While it holds, the same rows give the same result. */
final class ReadingFingerprint {
    private ReadingFingerprint() {}

    /** Of only those settings that can make a loaded row read differently, which a new attribute doesn't. */
    static String ofValues(ResolvedSource source, VaultTable table) {
        Source reading = source.card()
                .withoutRules()
                .withFile("")
                .withArchive(null)
                .withHistory(null)
                .withOptional(false)
                .withAllowEmpty(false)
                .withMaxDeletes(Source.BLANK.maxDeletes())
                .withBadRows(Source.BLANK.badRows());
        List<Object> rules = List.of();
        List<LoadedColumn> fields = List.of();
        if (table instanceof SatelliteTable satellite) {
            rules = List.of(satellite.takesMembers(), satellite.card().drivingKey());
            fields = satellite.attributes();
        } else if (table instanceof SnapshotTable snapshot) {
            rules = List.of(snapshot.card().hardDeletes());
            fields = snapshot.attributes();
        }
        List<Name> fromOtherColumns = fields.stream()
                .filter(field -> !field.name().equals(field.from().name()))
                .map(field -> field.from().name())
                .toList();
        return LoadMetadata.fingerprint(
                CanonicalSettings.of(List.of(reading, feeds(source, table), rules, fromOtherColumns)));
    }

    private static List<List<Object>> feeds(ResolvedSource source, VaultTable table) {
        List<? extends Feed> feeds = table instanceof SatelliteTable satellite
                ? Stream.ofNullable(satellite.feed()).toList()
                : table instanceof HubOrLink keyed ? keyed.feeds() : List.of();
        return feeds.stream()
                .filter(feed -> feed.source().equals(source.name()))
                .map(ReadingFingerprint::parts)
                .toList();
    }

    static String of(ResolvedSource source, VaultTable table) {
        return LoadMetadata.fingerprint(CanonicalSettings.of(List.of(
                source.card().withoutRules(),
                table.card().storedAs(TableOptions.BLANK),
                feeds(source, table),
                Named.names(table.columns()),
                table.conventions().hashing())));
    }

    private static List<Object> parts(Feed feed) {
        if (feed instanceof Feed.OfLink link) {
            return List.of(link.ends().stream().map(ReadingFingerprint::parts).toList(), link.dependentKeys());
        }
        Feed.OfHub hub = (Feed.OfHub) feed;
        return List.of(hub.keys(), hub.caseSensitive());
    }
}
