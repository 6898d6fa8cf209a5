// What only some browsers have.

interface Navigator {
  keyboard?: {
    getLayoutMap(): Promise<Map<string, string>>;
    lock(codes: string[]): Promise<void>;
  };
}

// What only an audio worklet has.

declare class AudioWorkletProcessor {
  readonly port: MessagePort;
}

declare function registerProcessor(name: string, processor: new () => AudioWorkletProcessor): void;
