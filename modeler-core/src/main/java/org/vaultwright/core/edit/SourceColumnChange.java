package org.vaultwright.core.edit;

import static org.vaultwright.core.edit.ListCopies.each;
import static org.vaultwright.core.edit.ListCopies.named;
import static org.vaultwright.core.edit.ListCopies.where;

import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.file.RefusedEdit;
import org.vaultwright.core.model.Card;
import org.vaultwright.core.model.Fact;
import org.vaultwright.core.model.Hub;
import org.vaultwright.core.model.KeyColumns;
import org.vaultwright.core.model.Link;
import org.vaultwright.core.model.Model;
import org.vaultwright.core.model.Reference;
import org.vaultwright.core.model.Satellite;
import org.vaultwright.core.model.Snapshot;
import org.vaultwright.core.model.Source;
import org.vaultwright.core.model.SqlText;
import org.vaultwright.core.model.VaultModel;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;

/** Carries the new name of a source's column to all that reads it. The tables' own columns keep their names. */
record SourceColumnChange(VaultModel vault, Name source, Name from, Name to) {
    /** The model is the vault, or one that reads it. */
    Model in(Model model) {
        return model.withCards(each(model.cards(), this::in));
    }

    private Card in(Card card) {
        if (card instanceof Source own && own.name().equals(source)) {
            return inSource(own);
        } else if (card instanceof Hub hub) {
            return hub.withFeeds(where(
                    hub.feeds(),
                    feed -> feed.source().equals(source),
                    feed -> new Hub.Feed(source, keys(feed.keys(), hub.keyNames()), feed.description())));
        } else if (card instanceof Link link) {
            return inLink(link);
        } else if (card instanceof Fact fact) {
            return fact.withReconcile(where(
                    fact.reconcile(),
                    total -> source.equals(total.source()),
                    total -> total.withSql(sql(total.sql()))));
        } else if (card instanceof Satellite satellite && source.equals(satellite.source())) {
            return inAttributes(satellite.withKeys(keysOf(satellite)));
        } else if (card instanceof Snapshot snapshot && source.equals(snapshot.source())) {
            // Without a list of attributes, the columns to check go by the source's names.
            UnaryOperator<List<Name>> renamed =
                    names -> snapshot.attributes().isEmpty() ? each(names, this::name) : names;
            return inAttributes(snapshot.withUpdatedAt(setting(snapshot.updatedAt()))
                    .withCheckColumns(renamed.apply(snapshot.checkColumns()))
                    .withExceptColumns(renamed.apply(snapshot.exceptColumns())));
        }
        return card instanceof Reference reference && source.equals(reference.source()) ? inAttributes(card) : card;
    }

    private Source inSource(Source own) {
        return own.withColumns(named(own.columns(), from, column -> column.withName(to)))
                .withDerived(each(
                        own.derived(),
                        column -> column.withName(name(column.name()))
                                .withSql(column.name().equals(from) ? column.sql() : sql(column.sql()))))
                .withRules(each(own.rules(), rule -> rule.withSql(sql(rule.sql()))))
                .withWhere(sql(own.where()))
                .withDeleted(sql(own.deleted()))
                .withOrderBy(setting(own.orderBy()))
                .withLoadDate(new Source.LoadDate(
                        setting(own.loadDate().column()), own.loadDate().fileName()))
                .withRecordSource(new Source.RecordSource(
                        own.recordSource().value(), setting(own.recordSource().column())))
                .withDedupe(new Source.Dedupe(
                        each(own.dedupe().by(), this::name),
                        setting(own.dedupe().keepHighest())));
    }

    private Card inLink(Link link) {
        Link fed = link.withFeeds(where(
                link.feeds(),
                feed -> feed.source().equals(source),
                feed -> new Link.Feed(source, keys(feed.keys(), link), feed.description())));
        List<Name> sources =
                link.feeds().stream().map(Link.Feed::source).distinct().toList();
        Card changed = sources.contains(source) ? inAttributes(fed) : fed;
        if (sources.size() > 1 && !changed.equals(fed)) {
            throw new RefusedEdit(
                    "%s reads '%s' from several sources, which must agree on its name.".formatted(link.name(), from));
        }
        return changed;
    }

    /** A satellite without keys of its own takes those of its parent's one feed, and they are changed there. */
    private Satellite.Keys keysOf(Satellite satellite) {
        Satellite.Keys own = satellite.keys();
        Optional<Hub> hub = Named.find(vault.hubs(), satellite.parent());
        Optional<Link> link = Named.find(vault.links(), satellite.parent());
        long feeds = Stream.concat(
                        hub.stream().flatMap(parent -> parent.feeds().stream()).map(Hub.Feed::source),
                        link.stream().flatMap(parent -> parent.feeds().stream()).map(Link.Feed::source))
                .filter(source::equals)
                .count();
        return own.equals(Satellite.Keys.BLANK) && feeds == 1
                ? own
                : new Satellite.Keys(
                        hub.map(parent -> keys(own.ofHub(), parent.keyNames())).orElse(own.ofHub()),
                        link.map(parent -> keys(own.ofLink(), parent)).orElse(own.ofLink()));
    }

    private List<KeyColumns> keys(List<KeyColumns> stated, Link link) {
        return Stream.of(Named.names(stated), Named.names(link.ends()), link.dependentKeyNames())
                .flatMap(List::stream)
                .distinct()
                .map(part -> new KeyColumns(
                        part,
                        keys(
                                Named.find(stated, part)
                                        .map(KeyColumns::columns)
                                        .orElse(List.of()),
                                defaultKeys(link, part))))
                .filter(key -> !key.columns().isEmpty())
                .toList();
    }

    private List<Name> defaultKeys(Link link, Name part) {
        return Named.find(link.ends(), part)
                .flatMap(end -> Named.find(vault.hubs(), end.hub()))
                .map(Hub::keyNames)
                .orElse(List.of(part));
    }

    /** Columns that went without saying are said once one of them has another name. */
    private List<Name> keys(List<Name> stated, List<Name> byDefault) {
        return each(stated.isEmpty() && byDefault.contains(from) ? byDefault : stated, this::name);
    }

    private Card inAttributes(Card table) {
        return ColumnChange.withAttributes(
                table,
                attribute -> attribute.sourceColumn().equals(from)
                        ? attribute.withFrom(attribute.name().equals(to) ? null : to)
                        : attribute);
    }

    private String sql(String expression) {
        return SqlText.renameColumn(expression, from, to);
    }

    private Name name(Name name) {
        return name.equals(from) ? to : name;
    }

    private @Nullable Name setting(@Nullable Name name) {
        return from.equals(name) ? to : name;
    }
}
