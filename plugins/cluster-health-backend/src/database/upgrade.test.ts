import { describeUpgrade } from '../__testUtils__/describeUpgrade';
import { createSqlite } from '../__testUtils__/createSqlite';

// test/backend/upgrade.test.ts runs the same on PostgreSQL.
describeUpgrade('SQLite', createSqlite);
