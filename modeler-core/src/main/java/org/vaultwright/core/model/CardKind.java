package org.vaultwright.core.model;

import org.vaultwright.core.model.value.Name;

public enum CardKind {
    SOURCE("sources", "source"),
    HUB("hubs", "hub"),
    LINK("links", "link"),
    SATELLITE("satellites", "satellite"),
    REFERENCE("references", "reference table"),
    SNAPSHOT("snapshots", "snapshot"),
    SOURCE_QUERY("sourceQueries", "source query"),
    IDENTITY_MAP("identityMaps", "identity map"),
    SCD2("scd2", "SCD2 table"),
    PIT("pits", "PIT table"),
    BRIDGE("bridges", "bridge"),
    SQL_TABLE("sqlTables", "SQL table"),
    DIMENSION("dimensions", "dimension"),
    FACT("facts", "fact"),
    CALENDAR("calendars", "source calendar"),
    NOTE("notes", "note");

    private final String section;
    private final String label;

    CardKind(String section, String label) {
        this.section = section;
        this.label = label;
    }

    /** The key under which a file lists the cards of this kind. */
    public String section() {
        return section;
    }

    /** What a sentence calls it. */
    public String label() {
        return label;
    }

    public Name layoutKey(Name name) {
        return this == SOURCE || this == CALENDAR || this == NOTE ? Name.of(section + "." + name) : name;
    }

    /** A new card of this kind, with every setting at its default. */
    public Card blank(Name name) {
        Card blank = switch (this) {
            case SOURCE -> Source.BLANK;
            case HUB -> Hub.BLANK;
            case LINK -> Link.BLANK;
            case SATELLITE -> Satellite.BLANK;
            case REFERENCE -> Reference.BLANK;
            case SNAPSHOT -> Snapshot.BLANK;
            case SOURCE_QUERY -> SourceQuery.BLANK;
            case IDENTITY_MAP -> IdentityMap.BLANK;
            case SCD2 -> Scd2.BLANK;
            case PIT -> Pit.BLANK;
            case BRIDGE -> Bridge.BLANK;
            case SQL_TABLE -> SqlTable.BLANK;
            case DIMENSION -> Dimension.BLANK;
            case FACT -> Fact.BLANK;
            case CALENDAR -> SourceCalendar.BLANK;
            case NOTE -> Note.BLANK;
        };
        return blank.renamed(name);
    }
}
