package org.vaultwright.core.edit;

import static org.vaultwright.core.edit.ListCopies.each;
import static org.vaultwright.core.edit.ListCopies.named;
import static org.vaultwright.core.edit.ListCopies.where;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.Attribute;
import org.vaultwright.core.model.BusinessModel;
import org.vaultwright.core.model.Calculation;
import org.vaultwright.core.model.Card;
import org.vaultwright.core.model.Dimension;
import org.vaultwright.core.model.Example;
import org.vaultwright.core.model.Fact;
import org.vaultwright.core.model.Hub;
import org.vaultwright.core.model.IdentityMap;
import org.vaultwright.core.model.Link;
import org.vaultwright.core.model.Mapping;
import org.vaultwright.core.model.Model;
import org.vaultwright.core.model.PickedColumn;
import org.vaultwright.core.model.Reference;
import org.vaultwright.core.model.Satellite;
import org.vaultwright.core.model.Scd2;
import org.vaultwright.core.model.Snapshot;
import org.vaultwright.core.model.SourceQuery;
import org.vaultwright.core.model.SqlText;
import org.vaultwright.core.model.TableCard;
import org.vaultwright.core.model.VaultModel;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.value.ColumnRef;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.model.value.QualifiedNames;

/** Gives one card's column a new name, and carries it to the settings that name it in every model that reads the card. */
record ColumnChange(Path file, Name table, Name from, Name to) {
    /** The columns of a card that the model names itself. */
    static List<Name> columnsOf(Card card) {
        return Stream.of(attributesOf(card).stream().map(Attribute::name), otherColumns(card))
                .flatMap(names -> names)
                .toList();
    }

    static List<Attribute> attributesOf(Card card) {
        List<Attribute> all = new ArrayList<>();
        withAttributes(card, attribute -> {
            all.add(attribute);
            return attribute;
        });
        return all;
    }

    static Card withAttributes(Card card, UnaryOperator<Attribute> change) {
        if (card instanceof Satellite satellite) {
            return satellite
                    .withAttributes(each(satellite.attributes(), change))
                    .withExtras(each(satellite.extras(), change));
        }
        if (card instanceof Reference reference) {
            return reference
                    .withKeys(each(reference.keys(), change))
                    .withAttributes(each(reference.attributes(), change));
        }
        if (card instanceof Snapshot snapshot) {
            return snapshot.withUniqueKey(each(snapshot.uniqueKey(), change))
                    .withAttributes(each(snapshot.attributes(), change));
        }
        return card instanceof Link link ? link.withAttributes(each(link.attributes(), change)) : card;
    }

    private static Stream<Name> otherColumns(Card card) {
        List<List<Name>> parts = List.of();
        if (card instanceof Hub hub) {
            parts = List.of(hub.keyNames());
        } else if (card instanceof Link link) {
            parts = List.of(Named.names(link.ends()), link.dependentKeyNames());
        } else if (card instanceof SourceQuery query) {
            parts = List.of(Named.names(query.columns()));
        } else if (card instanceof Scd2 scd2) {
            parts = List.of(scd2.mappings().stream().map(Mapping::target).toList(), Named.names(scd2.calculations()));
        } else if (card instanceof Dimension dimension) {
            parts = List.of(
                    dimension.attributes().stream()
                            .map(PickedColumn::columnName)
                            .toList(),
                    Named.names(dimension.calculations()));
        } else if (card instanceof Fact fact) {
            parts = List.of(
                    fact.measures().stream().map(PickedColumn::columnName).toList(),
                    Named.names(fact.dimensions()),
                    Named.names(fact.calculations()));
        }
        return parts.stream().flatMap(List::stream);
    }

    /** Everything but an attribute's own entry, which has a history to keep. */
    Project in(Project project) {
        RelatedModels family = new RelatedModels(project, file);
        Model holder = family.model();
        List<Model> upstream = family.upstream().stream()
                .flatMap(path -> project.model(path).stream())
                .toList();
        Project changed = family.change((path, model) -> {
            if (!path.equals(file) && model.card(table).isPresent()) {
                // The name means that model's own table.
                return model;
            }
            Model followed = model instanceof BusinessModel business
                    ? new TimestampChange(this, upstream, business).apply()
                    : model;
            Model seen = new RelatedModels(project, model instanceof VaultModel ? path : file).withUsedKeys();
            followed = new KeyChange(this, seen).in(followed);
            return followed.shownBy(each(followed.examples(), example -> in(example, new RelatedModels(project, path))))
                    .withCards(
                            each(followed.cards(), card -> card.layoutKey().equals(table) ? own(card) : reader(card)));
        });
        for (Project.ModelFile reader : project.files()) {
            if (reader.model() instanceof BusinessModel business
                    && new RelatedModels(project, reader.path()).upstream().contains(file)) {
                for (Scd2 scd2 : business.scd2()) {
                    changed = passesThrough(scd2, holder, business)
                            ? new ColumnChange(reader.path(), scd2.name(), from, to).in(changed)
                            : changed;
                }
            }
        }
        return changed;
    }

    /** Whether the table has this column under the same name without a mapping for it. */
    private boolean passesThrough(Scd2 scd2, Model holder, BusinessModel business) {
        List<Name> inputs = Named.names(scd2.inputs());
        if (holder.card(table).filter(Hub.class::isInstance).isEmpty()) {
            return scd2.mappings().isEmpty() && inputs.equals(List.of(table));
        }
        return scd2.businessKeys()
                && inputs.stream()
                        .flatMap(input -> holder.card(input).or(() -> business.card(input)).stream())
                        .anyMatch(input -> (input instanceof Satellite satellite && table.equals(satellite.parent()))
                                || (input instanceof SourceQuery query && table.equals(query.parent())));
    }

    /** A satellite's rows name the keys of its parent too. */
    private Example in(Example example, RelatedModels models) {
        boolean isKey = models.project()
                .model(file)
                .flatMap(holder -> holder.card(table))
                .filter(card -> Named.find(attributesOf(card), from).isEmpty())
                .isPresent();
        Predicate<Name> isItsSatellite = name -> models.upstream().stream()
                .flatMap(path -> models.project().model(path).flatMap(model -> model.card(name)).stream())
                .anyMatch(card -> card instanceof Satellite satellite && table.equals(satellite.parent()));
        return example.withExpect(table.equals(example.table()) ? rows(example.expect()) : example.expect())
                .withGiven(where(
                        example.given(),
                        given -> QualifiedNames.bare(given.name()).equals(table)
                                || (isKey && isItsSatellite.test(QualifiedNames.bare(given.name()))),
                        given -> new Example.Given(given.name(), rows(given.rows()))));
    }

    private List<Example.Row> rows(List<Example.Row> rows) {
        return each(rows, row -> new Example.Row(named(row.cells(), from, cell -> new Example.Cell(to, cell.parts()))));
    }

    private Card own(Card card) {
        Card changed = card;
        if (card instanceof Satellite satellite) {
            changed = satellite.withActiveKeys(names(satellite.activeKeys()));
        } else if (card instanceof Snapshot snapshot) {
            changed = snapshot.withCheckColumns(names(snapshot.checkColumns()))
                    .withExceptColumns(names(snapshot.exceptColumns()));
        } else if (card instanceof SourceQuery query) {
            changed = query.withColumns(named(query.columns(), from, column -> column.withName(to)));
        } else if (card instanceof Scd2 scd2) {
            changed = scd2.withMappings(each(scd2.mappings(), mapping -> mapping.withTarget(name(mapping.target()))))
                    .withCalculations(calculations(scd2.calculations()));
        } else if (card instanceof Dimension dimension) {
            changed = dimension
                    .withAttributes(ownPicks(dimension.attributes()))
                    .withCalculations(calculations(dimension.calculations()))
                    .withWhere(sql(dimension.where()));
        } else if (card instanceof Fact fact) {
            changed = fact.withMeasures(ownPicks(fact.measures()))
                    .withDimensions(each(
                            fact.dimensions(),
                            key -> key.withName(name(key.name()))
                                    .withAt(setting(key.at()))
                                    .withOn(names(key.on()))))
                    .withCalculations(calculations(fact.calculations()))
                    .withWhere(sql(fact.where()))
                    .withReconcile(each(fact.reconcile(), total -> total.withName(name(total.name()))));
        }
        return changed instanceof TableCard stored
                ? stored.storedAs(
                        stored.options().withClusterBy(names(stored.options().clusterBy())))
                : changed;
    }

    private Card reader(Card card) {
        if (card instanceof Scd2 scd2) {
            return scd2.withMappings(each(scd2.mappings(), mapping -> mapping.withFrom(qualified(mapping.from()))));
        }
        if (card instanceof Dimension dimension) {
            return dimension.withAttributes(readingPicks(dimension.attributes()));
        }
        if (card instanceof Fact fact) {
            return fact.withMeasures(each(
                            readingPicks(fact.measures()), pick -> pick.withVia(each(pick.via(), this::qualified))))
                    .withDimensions(each(fact.dimensions(), key -> key.withVia(each(key.via(), this::qualified))));
        }
        return card instanceof IdentityMap map ? map.withSince(qualified(map.since())) : card;
    }

    private List<Calculation> calculations(List<Calculation> calculations) {
        return each(
                calculations,
                calculation -> calculation.withName(name(calculation.name())).withSql(sql(calculation.sql())));
    }

    private String sql(String expression) {
        return SqlText.renameColumn(expression, from, to);
    }

    private List<PickedColumn> ownPicks(List<PickedColumn> picks) {
        return where(picks, pick -> pick.columnName().equals(from), pick -> called(pick, to));
    }

    /** A mart's column keeps its name, since reports outside the project depend on it. */
    private List<PickedColumn> readingPicks(List<PickedColumn> picks) {
        return where(
                picks,
                pick -> isMeant(pick.from()),
                pick -> called(pick.withFrom(qualified(pick.from())), pick.columnName()));
    }

    private static PickedColumn called(PickedColumn pick, Name name) {
        PickedColumn unnamed = pick.withName(null);
        return unnamed.columnName().text().equals(name.text()) ? unnamed : pick.withName(name);
    }

    private Name qualified(Name text) {
        return isMeant(text)
                ? ColumnRef.parse(text.text()).orElseThrow().table().plus("." + to)
                : text;
    }

    private boolean isMeant(Name qualified) {
        return ColumnRef.parse(qualified.text())
                .filter(ref -> ref.column().equals(from)
                        && (ref.table().equals(table) || ref.table().equals(QualifiedNames.of(file, table))))
                .isPresent();
    }

    List<Name> names(List<Name> names) {
        return each(names, this::name);
    }

    Name name(Name name) {
        return name.equals(from) ? to : name;
    }

    @Nullable
    Name setting(@Nullable Name name) {
        return from.equals(name) ? to : name;
    }
}
