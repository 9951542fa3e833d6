import { COULD_NOT_RUN, Failure } from "../command.ts";

/** The package that an import failed for lack of, if that is why it failed. */
export function missingPackage(error: unknown): string | undefined {
  const { code, message } = Object(error) as { code?: string; message?: string };
  return code === "ERR_MODULE_NOT_FOUND" ? message?.match(/^Cannot find package '([^']+)'/)?.[1] : undefined;
}

/** For what imports an optional peer. `user` says what needs it. */
export async function loadPackage<Module>(user: string, load: () => Promise<Module>): Promise<Module> {
  try {
    return await load();
  } catch (error) {
    const name = missingPackage(error);
    if (!name) throw error;
    throw new Failure("missing_package", COULD_NOT_RUN, `${user} needs the package ${name}. Run: npm install ${name}`);
  }
}
