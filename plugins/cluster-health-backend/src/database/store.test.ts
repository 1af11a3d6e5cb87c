import { createSqlite } from '../__testUtils__/createSqlite';
import { describeStore } from '../__testUtils__/describeStore';

// test/backend/store.test.ts runs the same on PostgreSQL.
describeStore('SQLite', createSqlite);
