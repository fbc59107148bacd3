package dev.heddle.internal.schema;

import java.util.List;

/**
 * One entity's components outside any table. Loading it runs the rules' splits, as loading a table does. Files hold
 * this record by its name and that of its field.
 */
public record ComponentList(List<Object> components) {}
