"""usage: to_gguf.py MODEL FILE

Downloads a SmolLM2 model from Hugging Face, and writes it in llama.cpp's format with weights of 8 bits.
"""
import json
import sys
from pathlib import Path

import gguf
import ml_dtypes  # Teaches NumPy bfloat16.
import numpy as np
from huggingface_hub import snapshot_download
from safetensors import safe_open

FILES = ["config.json", "model.safetensors", "tokenizer.json", "tokenizer_config.json"]
Q8 = gguf.GGMLQuantizationType.Q8_0


def add_shape(writer, config):
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])


def add_tokens(writer, folder):
    tokenizer = json.loads((folder / "tokenizer.json").read_text())
    ids = tokenizer["model"]["vocab"]
    special = {token["content"] for token in tokenizer["added_tokens"]}
    tokens = sorted(ids, key=ids.get)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list(tokens)
    writer.add_token_types([gguf.TokenType.CONTROL if each in special else gguf.TokenType.NORMAL for each in tokens])
    gguf.SpecialVocab(folder, load_merges=True).add_to_gguf(writer)
    writer.add_add_bos_token(False)


def paired(weights, heads):
    """Hugging Face rotates a head's two halves together, and llama.cpp each two neighbours."""
    return weights.reshape(heads, 2, -1, weights.shape[1]).swapaxes(1, 2).reshape(weights.shape)


def add_weights(writer, folder, config):
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    heads = {"q_proj": config["num_attention_heads"], "k_proj": config["num_key_value_heads"]}
    with safe_open(folder / "model.safetensors", "numpy") as file:
        for key in file.keys():
            weights = file.get_tensor(key)
            assert weights.dtype == ml_dtypes.bfloat16, f"{key} is {weights.dtype}"
            weights = weights.astype(np.float32)
            part = key.split(".")[-2]
            if part in heads:
                weights = paired(weights, heads[part])
            name = names.get_name(key, try_suffixes=[".weight"])
            if weights.ndim == 1:
                writer.add_tensor(name, weights)
            else:
                writer.add_tensor(name, gguf.quantize(weights, Q8), raw_dtype=Q8)


def main(model, file):
    folder = Path(snapshot_download(model, allow_patterns=FILES))
    config = json.loads((folder / "config.json").read_text())
    draft = Path(f"{file}.part")
    writer = gguf.GGUFWriter(draft, "llama")
    add_shape(writer, config)
    add_tokens(writer, folder)
    add_weights(writer, folder, config)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    draft.rename(file)


main(*sys.argv[1:])
