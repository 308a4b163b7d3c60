package org.vaultwright.app.designer.gesture;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.vaultwright.app.diagram.ModelCards;
import org.vaultwright.core.edit.NewNames;
import org.vaultwright.core.model.Attribute;
import org.vaultwright.core.model.CardKind;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;

/** Names and lists for cards in the making. */
public final class CardDrafts {
    /** Leaves room for a number, and for the suffixes of views and keys. */
    private static final int LONGEST_NAME = 48;

    private CardDrafts() {}

    /** A name that no card of this kind has in the model, or within its reach. */
    static Name fresh(ModelCards modelCards, CardKind kind, String wanted) {
        return fresh(wanted, name -> modelCards.inReach(kind.layoutKey(name)).isPresent());
    }

    public static Name fresh(String wanted, Predicate<Name> taken) {
        Name base = Name.of(wanted.substring(0, Math.min(wanted.length(), LONGEST_NAME)));
        Name name = base;
        for (int number = 2; taken.test(name); number++) {
            name = base.plus("_" + number);
        }
        return name;
    }

    /** What a card is about: {@code customer}, for {@code hub_customer}. */
    static String subject(Name name) {
        return name.without("hub_", "lnk_", "sal_", "sat_", "dim_", "fact_", "q_")
                .text();
    }

    /** The attributes, and one for each of a source's columns that none of them reads. */
    static List<Attribute> withColumns(List<Attribute> had, List<Name> columns) {
        List<Attribute> all = new ArrayList<>(had);
        for (Name column : columns) {
            if (all.stream().noneMatch(each -> each.sourceColumn().equals(column))) {
                Name name = fresh(
                        NewNames.identifier(column).text(),
                        wanted -> Named.find(all, wanted).isPresent());
                all.add(Attribute.of(name).withFrom(name.equals(column) ? null : column));
            }
        }
        return List.copyOf(all);
    }

    public static <T> List<T> plus(List<T> list, T last) {
        return plusAll(list, List.of(last));
    }

    static <T> List<T> plusAll(List<T> list, List<T> more) {
        return Stream.concat(list.stream(), more.stream()).toList();
    }
}
