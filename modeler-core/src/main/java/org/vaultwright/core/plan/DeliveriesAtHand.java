package org.vaultwright.core.plan;

import static java.util.function.Predicate.not;
import static java.util.stream.Collectors.groupingBy;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.lang3.StringUtils;
import org.vaultwright.core.resolved.ResolvedSource;
import org.vaultwright.core.resolved.ResolvedVault;

/**
 * A source's recorded deliveries beside the files that it has now: which can be read again, and which are new.
 *
 * @param files those of a source with load dates, and those of its history under {@link #inHistory}
 * @param without the numbers of runs and the names of files that are about to be left out
 */
public record DeliveriesAtHand(
        ResolvedSource source, List<LoadedDelivery> recorded, List<FileScan.DataFile> files, List<String> without) {
    /** What the names of the deliveries of a source's {@code history} begin with. */
    public static final String HISTORY = "history: ";

    public static DeliveriesAtHand of(
            ResolvedVault vault, ResolvedSource source, Inspection inspection, List<String> without) {
        Stream<FileScan.DataFile> own = inspection.of(source).filter(shape -> source.isDated()).stream()
                .flatMap(shape -> shape.files().stream());
        Stream<FileScan.DataFile> earlier = vault.historyOf(source).flatMap(inspection::of).stream()
                .flatMap(shape -> shape.files().stream())
                .map(DeliveriesAtHand::inHistory);
        return new DeliveriesAtHand(
                source,
                inspection.of(vault.home()).deliveriesOf(source.name()),
                Stream.concat(own, earlier).toList(),
                without);
    }

    /** A file of the source's history, named as the record of deliveries has it. */
    public static FileScan.DataFile inHistory(FileScan.DataFile file) {
        return file.withLabel(HISTORY + file.label());
    }

    /** Whether a word of {@code --without} means this delivery. */
    public static boolean names(String word, LoadedDelivery delivery) {
        return word.equals(String.valueOf(delivery.run())) || names(word, delivery.name());
    }

    /** A file goes by its path from the model's folder, or by its bare name. */
    public static boolean names(String word, String label) {
        return ("/" + StringUtils.removeStart(label, HISTORY)).endsWith("/" + FilenameUtils.separatorsToUnix(word));
    }

    /** The deliveries that are about to be left out. */
    public List<LoadedDelivery> leavingOut() {
        return recorded.stream()
                .filter(delivery -> !delivery.isLeftOut() && isLeftOut(delivery))
                .toList();
    }

    /** The files that were left out before, or are about to be. */
    public List<FileScan.DataFile> leftOutFiles() {
        List<LoadedDelivery> leftOut = recorded.stream().filter(this::isLeftOut).toList();
        return files.stream()
                .filter(file -> without.stream().anyMatch(word -> names(word, file.label()))
                        || leftOut.stream().anyMatch(delivery -> delivery.isOf(file)))
                .toList();
    }

    /** The files that no run has loaded as they are now, less those that are left out. */
    public List<FileScan.DataFile> unread() {
        Map<String, List<LoadedDelivery>> byName = recorded.stream().collect(groupingBy(LoadedDelivery::name));
        List<FileScan.DataFile> leftOut = leftOutFiles();
        return files.stream()
                .filter(file -> byName.getOrDefault(file.label(), List.of()).stream()
                        .noneMatch(delivery -> delivery.isOf(file)))
                .filter(not(leftOut::contains))
                .toList();
    }

    /** The deliveries that count, and that no file gives again: neither theirs nor, if its name dates it, a corrected one. */
    public List<LoadedDelivery> withoutFile() {
        Map<String, FileScan.DataFile> byLabel = new HashMap<>();
        files.forEach(file -> byLabel.put(file.label(), file));
        leftOutFiles().forEach(file -> byLabel.remove(file.label()));
        Map<String, LoadedDelivery> latest = new HashMap<>();
        List<LoadedDelivery> counting =
                recorded.stream().filter(not(this::isLeftOut)).toList();
        counting.forEach(delivery -> latest.put(delivery.name(), delivery));
        boolean isDatedByName = !source.card().loadDate().fileName().isEmpty();
        return counting.stream()
                .filter(delivery -> !isDatedByName
                        || delivery.name().startsWith(HISTORY)
                        || delivery.equals(latest.get(delivery.name())))
                .filter(delivery -> Optional.ofNullable(byLabel.get(delivery.name()))
                        .filter(file -> file.date() != null || delivery.isOf(file))
                        .isEmpty())
                .toList();
    }

    /** The deliveries that are read from the archive. */
    public List<LoadedDelivery> archived() {
        return withoutFile().stream().filter(LoadedDelivery::isArchived).toList();
    }

    /** The deliveries that are at hand only if the source still gives rows of their load dates. */
    public List<LoadedDelivery> inDoubt() {
        return withoutFile().stream().filter(not(LoadedDelivery::isArchived)).toList();
    }

    private boolean isLeftOut(LoadedDelivery delivery) {
        return delivery.isLeftOut() || without.stream().anyMatch(word -> names(word, delivery));
    }
}
