package org.vaultwright.core.plan;

/** Turns models into SQL. It is a pure function, and touches no database. */
public interface Planner {
    Plan update(PlanRequest request);

    /** Guards that find what is wrong with the loaded data. They write nothing, and all of them run. */
    Plan verify(PlanRequest request);

    /** The queries that explain the request's one target, a Business Vault. */
    Questions questions(PlanRequest request);
}
