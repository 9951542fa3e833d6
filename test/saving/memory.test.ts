import { memoryStore } from "colyseus-inventory";
import { savingSuites } from "./suites.ts";

savingSuites("memory", memoryStore);
